// The template's own tests play the level that it comes with. These give it others, as its README invites.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { BoxGeometry } from 'three';
import { createTestEngine } from 'triptych-engine/testing';
import { expect, onTestFinished, test } from 'vitest';
import { createModelFolder } from '../../e2e/support/models/model-folder.ts';
import { Hero } from './templates/third-person/src/contract.ts';
import { game } from './templates/third-person/src/setup.ts';
import { sim } from './templates/third-person/src/sim.ts';

const { assetBase, write } = await createModelFolder({});
copyFileSync(new URL('templates/third-person/public/hero.glb', import.meta.url), join(assetBase, 'hero.glb'));

/** Starts the game on a floor with these empties, by name. */
async function startWith(empties) {
  function level(b) {
    b.node(b.primitive(new BoxGeometry(), null)).setScale([40, 2, 40]);
    for (const [name, extras] of Object.entries(empties))
      b.node().setName(name).setTranslation([3, 1, 4]).setExtras(extras);
  }
  await write({ 'level.glb': [level] });
  const t = await createTestEngine({ games: [game], sims: [sim], initialScene: 'cove/level', assetBase });
  onTestFinished(() => t.engine.dispose());
  return t;
}

test('a floor and a spawn point of any name are enough, and are not won', async () => {
  const t = await startWith({ hero: { role: 'spawn' } });
  t.input.press('D');
  await t.step(60);
  const place = t.world.worldPosition(t.world.query(Hero)[0]);
  expect(place).toEqual({ x: expect.closeTo(7.7, 0), y: expect.closeTo(1, 1), z: expect.closeTo(4, 1) });
  expect(t.engine.read('won')).toBe(false);
});

test.each([
  [{ Start: {} }, /needs one object whose `role` is "spawn".*Custom Properties/],
  [{ Gem: { role: 'gem' } }, /`role` of "Gem" must be one of: .*coin/],
  [{ Lift: { role: 'platform', to: 'Top' } }, /platform "Lift" needs a `to`/],
])('a level with %j is refused, with what to change', async (empties, message) => {
  await expect(startWith(empties)).rejects.toThrow(message);
});
