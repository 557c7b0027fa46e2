// @vitest-environment happy-dom
import { Velocity } from 'triptych-engine/shared';
import { describe, expect, it } from 'vitest';
import { startDemo } from '../../tooling/test-support/demo-game.ts';
import { coded } from '../../tooling/test-support/start-sim.ts';

const run = () => {};
const waiting: unknown = async () => {};
const walk = { name: 'walk', run };

describe('a mistake in a manifest', () => {
  it.each([
    ['Systems on main', { systems: [walk] }, /defineGame takes no `systems`/],
    ['modes by id on main', { modes: { walk: {} } }, /`modes` of defineGame must be a list, not an object/],
    ['actions with no System', { sim: { actions: { run } } }, /defineSim takes no `actions`/],
    ['a list of scenes in the sim', { sim: { scenes: [run] } }, /`scenes` of defineSim must be an object, not a list/],
    ['no sims', { options: { sims: undefined } }, /a list of what defineSim returns/],
    ['two ids for one game', { sim: { id: 'Demo', scenes: { 'demo/a': run }, systems: [walk] } }, /"demo".*"Demo"/],
    ["a string for a System's scenes", { sim: { systems: [{ ...walk, scenes: 'a' }] } }, /"walk" must be a list/],
    ['an async System', { sim: { systems: [{ ...walk, run: waiting }] } }, /"walk" must not be async/],
    ['an async spawn', { sim: { scenes: { 'demo/a': waiting } } }, /"demo\/a" must not be async/],
    ["another scope's filter", { managers: [{ name: 'm', games: ['other'] }] }, /`games`.*scope 'game'/],
  ])('stops the start and is named: %s', async (_, parts, message) => {
    await expect(startDemo(parts)).rejects.toThrow(coded('BAD_ARGUMENT', message));
  });
});

it.each([
  ['an element', document.createElement('p')],
  ['a function that returns its HTML', () => '<p></p>'],
])('reports a `ui` that is %s', async (_, ui) => {
  const options = { container: document.createElement('div') };
  const { errors } = await startDemo({ scenes: [{ id: 'demo/a', ui }], options });
  expect(errors.splice(0)).toEqual([coded('BAD_ARGUMENT', /fills the element/)]);
});

it('points to `find` when what it did not find is used', async () => {
  const { world } = await startDemo();
  expect(() => world.set(world.find('nobody'), Velocity, { x: 1 })).toThrow(coded('DEAD_ENTITY', /world\.find/));
});
