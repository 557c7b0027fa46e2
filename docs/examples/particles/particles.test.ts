import { defineGame } from 'triptych-engine';
import { particles } from 'triptych-engine/particles/sim';
import { createTestEngine } from 'triptych-engine/testing';
import { expect, onTestFinished, test } from 'vitest';
import { setQuality, showShot, sim } from './sim.ts';

test("the manual's camp burns, and its shot throws sparks", async () => {
  const games = [defineGame({ id: 'camp', scenes: [{ id: 'camp/night' }] })];
  const t = await createTestEngine({ games, sims: [sim], initialScene: 'camp/night' });
  onTestFinished(() => t.engine.dispose());

  // #region test
  showShot(t.world, { x: 0, y: 1, z: 0 }, { point: { x: 5, y: 1, z: 0 }, normal: { x: -1, y: 0, z: 0 } });
  expect(t.world.use(particles).count('sparks')).toBe(60);
  await t.step(60);
  expect(t.world.use(particles).count('sparks')).toBe(0);
  // #endregion test

  expect(t.world.use(particles).count('fire')).toBe(90);
  setQuality(t.world, 'low');
  expect(t.world.use(particles).count('fire')).toBe(29);
});
