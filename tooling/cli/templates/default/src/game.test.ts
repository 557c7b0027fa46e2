import { Transform } from 'triptych-engine/shared';
import { createTestEngine } from 'triptych-engine/testing';
import { expect, onTestFinished, test } from 'vitest';
import { Gem } from './contract.ts';
import { MEADOW_RADIUS } from './island.ts';
import { game } from './setup.ts';
import { sim } from './sim.ts';
import { records } from './store.ts';

/** The whole game in Node, on a clock that moves only when it is stepped. */
async function start() {
  const t = await createTestEngine({ games: [game], sims: [sim], initialScene: 'gems/island' });
  onTestFinished(() => t.engine.dispose());
  return t;
}

// #region test
test('walking right collects a gem, and ends at the edge of the meadow', async () => {
  const t = await start();
  const gems = t.engine.read('gemsLeft');
  t.input.press('D');
  await t.step(180);
  expect(t.engine.read('gemsLeft')).toBe(gems - 1);
  expect(t.world.get(t.world.find('player')!, Transform).x).toBeCloseTo(MEADOW_RADIUS, 0);
});
// #endregion test

test('the last gem stops the clock and sets the record', async () => {
  const t = await start();
  t.input.press('W');
  for (const gem of [...t.world.query(Gem)]) {
    t.world.teleport(t.world.find('player')!, t.world.worldPosition(gem));
    await t.step();
  }
  await t.step(60);
  expect(t.engine.read('gemsLeft')).toBe(0);
  expect(t.engine.read('seconds')).toBeGreaterThan(0);
  expect(records.getState()).toEqual({ best: t.engine.read('seconds'), beaten: true });
});
