import { Transform } from 'triptych-engine/shared';
import { createTestEngine } from 'triptych-engine/testing';
import { expect, test } from 'vitest';
import { game } from './setup.ts';
import { sim } from './sim.ts';

test('a bee sends the player back to the middle, and costs two seconds', async () => {
  const t = await createTestEngine({ games: [game], sims: [sim], initialScene: 'gems/island' });
  const player = t.world.find('player')!;
  t.world.teleport(player, { x: -4 });
  await t.step(120);
  expect(t.world.get(player, Transform).x).toBe(0);
  expect(t.engine.read('seconds')).toBe(2);
  t.engine.dispose();
});
