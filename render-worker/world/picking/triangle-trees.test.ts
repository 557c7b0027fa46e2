import fc from 'fast-check';
import { PlaneGeometry, Ray, TorusKnotGeometry, Vector3 } from 'three';
import { expect, it, vi } from 'vitest';
import { collectGarbage } from '../../../tooling/test-support/collect-garbage.ts';
import { nearestTriangle } from './nearest-triangle.ts';
import { createTriangleTrees, trianglesPerTree } from './triangle-trees.ts';

const down = (x, z) => new Ray(new Vector3(x, 5, z), new Vector3(0, -1, 0));
const floor = (segments) => new PlaneGeometry(8, 8, segments, segments).rotateX(-Math.PI / 2);

/** Trees whose code has loaded. */
async function loadTrees() {
  const trees = createTriangleTrees((error) => expect.unreachable(error.message));
  trees.nearest(floor(32), down(0, 0), 0, false);
  await vi.dynamicImportSettled();
  return trees;
}

it('finds the distance that a scan does, while the trees are built and afterward', async () => {
  const trees = await loadTrees();
  const knot = new TorusKnotGeometry(1, 0.4, 300, 32);
  const index = knot.index.array.slice();
  const point = (reach) => fc.tuple(...[0, 1, 2].map(() => fc.integer({ min: -reach, max: reach })));
  let hits = 0;
  fc.assert(
    fc.property(point(300), point(120), fc.nat(3), fc.boolean(), (from, to, near, doubleSided) => {
      const ray = new Ray(new Vector3(...from).divideScalar(100)).lookAt(new Vector3(...to).divideScalar(101));
      const scanned = nearestTriangle(knot, ray, near, doubleSided);
      if (scanned < Infinity) hits++;
      expect(trees.nearest(knot, ray, near, doubleSided)).toBe(scanned);
    }),
    { seed: 1, numRuns: 150 },
  );
  expect(hits).toBeGreaterThan(50);
  expect(knot.index.array).toEqual(index);
});

it('lets no ray through the edges and corners of a flat grid', async () => {
  const trees = await loadTrees();
  const grid = floor(64);
  for (let x = -4; x <= 4; x += 0.25) {
    for (let z = -4; z <= 4; z += 0.25) expect(trees.nearest(grid, down(x, z), 0, false)).toBe(5);
  }
});

it('builds one tree for each ray, and then reads only the triangles near a ray', async () => {
  const trees = await loadTrees();
  const grid = floor(128);
  const positions = grid.getAttribute('position');
  let reads = 0;
  positions.getX = (vertex) => (reads++, positions.array[vertex * 3]);
  const cornersRead = () => ((reads = 0), trees.nearest(grid, down(1.01, 2.03), 0, false), reads);
  const [first, , , , fifth] = Array.from({ length: 5 }, cornersRead);
  expect(first).toBeGreaterThanOrEqual(3 * trianglesPerTree * 3);
  expect(fifth).toBeLessThan(100);
});

it('keeps nothing of a geometry that is no longer used', async () => {
  const trees = await loadTrees();
  const geometry = new WeakRef(floor(64));
  trees.nearest(geometry.deref(), down(0, 0), 0, false);
  await collectGarbage();
  expect(geometry.deref()).toBeUndefined();
  expect(trees.nearest(floor(64), down(0, 0), 0, false)).toBe(5);
});
