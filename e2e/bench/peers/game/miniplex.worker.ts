/** Plain objects, and queries that are made once and looped over with `for…of` as its README advises. three.js draws. */
import { World } from 'miniplex';
import type { Mesh } from 'three';
import type { Birth } from '../../pages/game/rules.ts';
import { serveGame, type Field } from './serve-game.ts';
import { createThreeView } from './three-view.ts';

interface Cube {
  position: { x: number; z: number };
  step: { dx: number; dz: number };
  mesh?: Mesh;
}

const world = new World<Cube>();
const moving = world.with('position', 'step');

function createGame({ edge, grid }: Field, addMesh?: (x: number, z: number) => Mesh) {
  return {
    spawn({ x, z, dx, dz }: Birth): Cube {
      grid.count(x, z, 1);
      return world.add({ position: { x, z }, step: { dx, dz }, mesh: addMesh?.(x, z) });
    },
    despawn(cube: Cube): void {
      grid.count(cube.position.x, cube.position.z, -1);
      cube.mesh?.removeFromParent();
      world.remove(cube);
    },
    move(): void {
      for (const { position, step } of moving) {
        grid.step((position.x += step.dx), (position.z += step.dz), step.dx, step.dz);
        if (Math.abs(position.x) > edge) step.dx = -step.dx;
        if (Math.abs(position.z) > edge) step.dz = -step.dz;
      }
    },
    eachPlace(visit: (x: number, z: number) => void): void {
      for (const { position } of moving) visit(position.x, position.z);
    },
  };
}

serveGame({
  meshes(field) {
    const view = createThreeView(field);
    const drawn = world.with('position', 'mesh');
    return {
      ...createGame(field, view.addMesh),
      draw() {
        for (const { position, mesh } of drawn) mesh.position.set(position.x, 0, position.z);
        view.draw();
      },
    };
  },
  instanced(field) {
    const view = createThreeView(field);
    const { instanceMatrix } = view.addInstances();
    return {
      ...createGame(field),
      draw() {
        const matrices = instanceMatrix.array;
        let at = 0;
        for (const { position } of moving) {
          matrices[at + 12] = position.x;
          matrices[at + 14] = position.z;
          at += 16;
        }
        instanceMatrix.needsUpdate = true;
        view.draw();
      },
    };
  },
});
