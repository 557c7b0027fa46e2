import { Transform } from 'triptych-engine/shared';
import { expect, it } from 'vitest';
import { startSim, transports } from '../../../tooling/test-support/start-sim.ts';

it.each(transports)('an entity that is tracked again is pending, not where it once was (%s)', async (transport) => {
  const t = await startSim({}, { transport });
  const entity = t.world.spawn(Transform({ x: 3 }));
  const tracker = (await t.parts.worlds.loadTracking())(t.parts.worlds.current);
  const point = { x: 0, y: 0, z: 0 };
  const first = tracker.track(t.world.ref(entity));
  await t.step(5);
  first.release();
  t.world.teleport(entity, { x: 7 });
  await t.step(5);

  const second = tracker.track(t.world.ref(entity));
  expect(second.locate(point)).toBe('pending');
  await t.step();
  expect([second.locate(point), point.x]).toEqual(['shown', 7]);
});
