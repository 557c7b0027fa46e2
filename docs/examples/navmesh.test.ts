import { readFileSync } from 'node:fs';
import { defineGame } from 'triptych-engine';
import { Agent } from 'triptych-engine/navmesh';
import { createTestEngine } from 'triptych-engine/testing';
import { expect, onTestFinished, test } from 'vitest';
import { maze, sim, spawnDoorAndJump } from './navmesh.ts';

async function start(gameSim, scene) {
  const t = await createTestEngine({
    games: [defineGame({ id: scene.id.split('/')[0], scenes: [scene] })],
    sims: [gameSim],
    initialScene: scene.id,
  });
  onTestFinished(() => t.engine.dispose());
  return t;
}

test('the guard jumps the door, and reaches the hero', async () => {
  const bytes = readFileSync(new URL('../../plugins/navmesh/tests/fixtures/version-1.navmesh', import.meta.url));
  const url = `data:application/octet-stream;base64,${bytes.toString('base64')}`;
  const t = await start(sim, { id: 'castle/yard', assets: { paths: { url, type: 'bytes' } } });
  spawnDoorAndJump(t.world);
  const guard = t.world.find('guard')!;
  await t.step(80);
  expect(t.world.worldPosition(guard).y).toBeGreaterThan(1);
  await t.step(120);
  expect(t.world.get(guard, Agent).status).toBe('arrived');
});

test('an agent wanders in a level that was baked as it loaded', async () => {
  const t = await start(maze, { id: 'maze/level' });
  const goals = new Set();
  for (let second = 0; second < 10; second++) {
    await t.step(60);
    goals.add(t.world.get(t.world.query(Agent)[0], Agent).goal.join());
  }
  expect(goals.size).toBeGreaterThan(3);
});
