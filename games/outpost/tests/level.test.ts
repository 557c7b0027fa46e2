import { defineGame } from 'triptych-engine';
import { Character, Collider, RigidBody } from 'triptych-engine/physics';
import { physics } from 'triptych-engine/physics/sim';
import { Transform } from 'triptych-engine/shared';
import { defineSim } from 'triptych-engine/sim';
import { createTestEngine } from 'triptych-engine/testing';
import { afterAll, expect, test } from 'vitest';
import { assets } from '../assets.ts';

const loose = [];

function setUpNode(world, node, { solid, role, size }) {
  if (solid) world.add(node, Collider({ shape: 'mesh' }));
  if (['crate', 'block', 'keg', 'beam'].includes(role)) {
    world.add(node, RigidBody(), Collider({ size }));
    loose.push({ node, start: { ...world.get(node, Transform) } });
  }
}

const t = await createTestEngine({
  games: [defineGame({ id: 'level', scenes: [{ id: 'level/bare', assets: { level: assets.level } }] })],
  sims: [
    defineSim({
      id: 'level',
      plugins: [physics],
      scenes: {
        'level/bare'(world) {
          world.spawnModel('level', { onNode: (node, { extras }) => setUpNode(world, node, extras) });
        },
      },
    }),
  ],
  initialScene: 'level/bare',
});
afterAll(() => t.engine.dispose());

test('every loose body rests where the file puts it', async () => {
  await t.step(45);
  const moved = loose.filter(({ node, start }) => {
    const { x, y, z } = t.world.get(node, Transform);
    return Math.hypot(x - start.x, y - start.y, z - start.z) > 0.02;
  });
  expect(loose.length).toBeGreaterThan(200);
  expect(moved).toEqual([]);
});

test.each([
  { way: 'north stairs', from: { x: -13, z: -16.8 }, move: [6, 0, 0], height: 4 },
  { way: 'east stairs', from: { x: 16.8, z: -6 }, move: [0, 0, 6], height: 4 },
  { way: 'ramp', from: { x: -16.7, z: 13 }, move: [0, 0, -6], height: 4 },
  { way: 'dais', from: { x: 0, z: 7 }, move: [0, 0, -6], height: 0.6 },
])('a character runs up the $way', async ({ from, move, height }) => {
  const runner = t.world.spawn(Transform(from), Character({ move }));
  let highest = 0;
  for (let tick = 0; tick < 200 && highest < height; tick++) {
    await t.step(1);
    highest = Math.max(highest, t.world.get(runner, Transform).y);
  }
  expect(highest).toBeCloseTo(height, 1);
});
