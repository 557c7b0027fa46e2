import { playWithObjects } from './objects.ts';
import { serveGame } from './serve-game.ts';
import { createThreeView } from './three-view.ts';

serveGame({
  meshes(field) {
    const { addMesh, draw } = createThreeView(field);
    const game = playWithObjects(field, {
      add: addMesh,
      place: (mesh, x, z) => mesh.position.set(x, 0, z),
      remove: (mesh) => mesh.removeFromParent(),
    });
    return { ...game, draw };
  },
});
