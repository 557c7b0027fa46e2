/** Tuned by hand: typed arrays, and one loop that moves a cube, tests it and writes two floats of its matrix. */
import { addComponent, addEntity, createWorld, query, removeEntity } from 'bitecs';
import { serveGame } from './serve-game.ts';
import { createThreeView } from './three-view.ts';
import { bias, cellSize, reach } from './zone-grid.ts';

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
    const { starts, centres, zones, occupants, bits } = grid;
    const mask = (1 << bits) - 1;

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
          const stepX = dx[eid];
          const stepZ = dz[eid];
          const atX = (x[eid] += stepX);
          const atZ = (z[eid] += stepZ);
          // `grid.step`, spelled out so that nothing hangs on whether V8 inlines it.
          const cell = ((atX / cellSize + bias) & mask) | (((atZ / cellSize + bias) & mask) << bits);
          for (let at = starts[cell], end = starts[cell + 1]; at < end; at++) {
            const offX = atX - centres[at * 2];
            const offZ = atZ - centres[at * 2 + 1];
            const wasX = offX - stepX;
            const wasZ = offZ - stepZ;
            const change = +(offX * offX + offZ * offZ <= reach) - +(wasX * wasX + wasZ * wasZ <= reach);
            if (change !== 0) occupants[zones[at]] += change;
          }
          if (Math.abs(atX) > edge) dx[eid] = -stepX;
          if (Math.abs(atZ) > edge) dz[eid] = -stepZ;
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
