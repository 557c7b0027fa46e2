import type { Birth } from '../../pages/game/rules.ts';
import type { Field, Side } from './serve-game.ts';

/** What a scene graph does with one of its nodes. */
interface Nodes<Node> {
  add(x: number, z: number): Node;
  place(node: Node, x: number, z: number): void;
  remove(node: Node): void;
}

export type Cube<Node> = Birth & { node: Node; index: number };

/** The game as a plain list of objects, each with a node of a scene graph. */
export function playWithObjects<Node>({ edge, grid }: Field, nodes: Nodes<Node>): Omit<Side<Cube<Node>>, 'draw'> {
  const cubes: Cube<Node>[] = [];
  return {
    spawn({ x, z, dx, dz }) {
      grid.count(x, z, 1);
      const cube = { x, z, dx, dz, node: nodes.add(x, z), index: cubes.length };
      cubes.push(cube);
      return cube;
    },
    despawn(cube) {
      grid.count(cube.x, cube.z, -1);
      nodes.remove(cube.node);
      const last = cubes.pop()!;
      if (last !== cube) cubes[(last.index = cube.index)] = last;
    },
    move() {
      for (let i = 0; i < cubes.length; i++) {
        const cube = cubes[i];
        grid.step((cube.x += cube.dx), (cube.z += cube.dz), cube.dx, cube.dz);
        if (Math.abs(cube.x) > edge) cube.dx = -cube.dx;
        if (Math.abs(cube.z) > edge) cube.dz = -cube.dz;
        nodes.place(cube.node, cube.x, cube.z);
      }
    },
    eachPlace: (visit) => cubes.forEach(({ x, z }) => visit(x, z)),
  };
}

/** Nodes that are places in an array of matrices. Only their translations are ever written. */
export function matrixNodes(matrices: Float32Array): Nodes<number> {
  const free: number[] = [];
  let used = 0;
  return {
    add: () => free.pop() ?? used++,
    place(slot, x, z) {
      matrices[slot * 16 + 12] = x;
      matrices[slot * 16 + 14] = z;
    },
    remove: (slot) => free.push(slot),
  };
}
