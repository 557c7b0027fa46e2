/** Tuned by hand: typed arrays, and one loop that moves a cube, tests it and writes two floats of its matrix. */
import { addComponent, addEntity, createWorld, query, removeEntity } from 'bitecs';
import { serveGame } from './serve-game.ts';
import { createThreeView } from './three-view.ts';

serveGame({
  tuned(field) {
    const { count, edge, grid } = field;
    const column = () => new Float32Array(count + 1);
    const Cube = { x: column(), z: column(), dx: column(), dz: column() };
    const { x, z, dx, dz } = Cube;
    const world = createWorld();
    const view = createThreeView(field);
    const { instanceMatrix } = view.addInstances();
    const matrices = instanceMatrix.array;

    return {
      spawn(birth) {
        const eid = addEntity(world);
        addComponent(world, eid, Cube);
        [x[eid], z[eid], dx[eid], dz[eid]] = [birth.x, birth.z, birth.dx, birth.dz];
        grid.count(birth.x, birth.z, 1);
        return eid;
      },
      despawn(eid: number) {
        grid.count(x[eid], z[eid], -1);
        removeEntity(world, eid);
      },
      move() {
        const cubes = query(world, [Cube]);
        for (let i = 0; i < cubes.length; i++) {
          const eid = cubes[i];
          const atX = (x[eid] += dx[eid]);
          const atZ = (z[eid] += dz[eid]);
          grid.step(atX, atZ, dx[eid], dz[eid]);
          if (Math.abs(atX) > edge) dx[eid] = -dx[eid];
          if (Math.abs(atZ) > edge) dz[eid] = -dz[eid];
          matrices[i * 16 + 12] = atX;
          matrices[i * 16 + 14] = atZ;
        }
      },
      draw() {
        instanceMatrix.needsUpdate = true;
        view.draw();
      },
      eachPlace(visit) {
        for (const eid of query(world, [Cube])) visit(x[eid], z[eid]);
      },
    };
  },
});
