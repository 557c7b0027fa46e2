// @vitest-environment happy-dom
import { Agent } from 'triptych-engine/navmesh';
import { Character, RigidBody } from 'triptych-engine/physics';
import { Environment, Light, vec3 } from 'triptych-engine/shared';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openPage } from '../../common/test-page.ts';
import { Debris, Enemy, Health, Keg, Lift, Siege } from '../contract.ts';
import { game } from '../setup.ts';
import { sim } from '../sim.ts';
import { aim, playSiege } from './autopilot.ts';

async function start(choice = 'Defend') {
  const t = await openPage({ games: [game], sims: [sim], initialScene: 'outpost/title' });
  await t.press(choice);
  await t.stepUntil(() => t.world.mode === 'fighting' && !t.engine.scenes.isLoading);
  const at = (name) => t.world.worldPosition(t.world.find(name));
  const places = (...terms) => t.world.query(...terms).map((entity) => t.world.worldPosition(entity));
  return Object.assign(t, {
    at,
    places,
    status: () => t.engine.read('outpost.status'),
    inside: () => places(Enemy).filter(({ x, z }) => Math.abs(x) < 17 && Math.abs(z) < 17),
    skipLull: (siege = {}) => t.engine.world.setResource(Siege, { countdown: 0, ...siege }),
  });
}

// e2e/outpost.spec.ts plays all six waves, among the release tests.
test('the last wave is won with its last enemy', async () => {
  const t = await start('Last stand');
  expect(t.texts('.status :is(h2, p)')).toEqual(['Wave 6 of 6', '2,000 enemies']);
  t.skipLull({ countdown: -8, unspawned: 3 });
  await playSiege(t);
  expect(t.texts('.menu :is(h2, p)').slice(0, 2)).toEqual([
    'The beacon still burns',
    expect.stringContaining('3 slain'),
  ]);
  expect(t.sounds.map(({ name }) => name)).toEqual(expect.arrayContaining(['shot', 'blast', 'win']));
  await t.press('Play again');
  await t.stepUntil(() => t.world.mode === 'fighting' && !t.engine.scenes.isLoading);
  expect(t.status().wave).toBe(6);
});

test('with no defence the horde comes round by the breach, and the loss can be watched and taken back', async () => {
  const t = await start();
  t.skipLull();
  t.engine.time.scale = 5;
  await t.stepUntil(() => t.inside().length > 0);
  expect([t.inside()[0].x > 15, t.status().gate > 0]).toEqual([true, true]);

  t.engine.world.set(t.engine.world.find('Beacon'), Health, { left: 5 });
  await t.stepUntil(() => t.world.mode === 'ended');
  await t.step(2);
  expect(t.texts('.menu :is(h2, p)')).toContain('The beacon is out');
  const replay = vi.spyOn(t.engine, 'replay');
  await t.press('Watch it again');
  await t.stepUntil(() => t.engine.read('engine.replayProgress') > 0);
  await t.press('Stop');
  const { ticks, divergence } = await replay.mock.results[0].value;
  expect([ticks > 0, divergence]).toEqual([true, undefined]);

  t.input.press('R');
  await t.step(120);
  t.input.release('R');
  await t.step(3);
  expect([t.world.mode, t.engine.playState, t.texts('.status h2')]).toEqual(['fighting', 'playing', ['Wave 1 of 6']]);
});

test('time stops after a defeat, until it is taken back or left', async () => {
  const t = await start();
  async function loseAndWait() {
    await t.step(30);
    t.world.set(t.world.find('hero'), Health, { left: -1 });
    await t.stepUntil(() => t.world.mode === 'ended');
    t.engine.time.scale = 10;
    await t.step(90);
    expect(t.engine.time.scale).toBe(0);
  }

  await loseAndWait();
  t.input.press('R');
  await t.stepUntil(() => t.world.mode === 'fighting', 120);
  await t.step(15);
  await t.tap('Escape');
  t.input.release('R');
  await t.press('Resume');
  await t.step(2);
  expect([t.world.mode, t.engine.playState, t.engine.time.scale]).toEqual(['fighting', 'playing', 1]);

  await loseAndWait();
  await t.press('Play again');
  await t.stepUntil(() => t.world.mode === 'fighting' && !t.engine.scenes.isLoading);
  expect([t.status().wave, t.engine.time.scale]).toEqual([1, 1]);
});

test('when the gate falls its beams tumble, and the horde comes in by it', async () => {
  const t = await start();
  t.skipLull();
  t.engine.time.scale = 5;
  const loose = t.world.query(Debris).length;
  t.world.set(t.world.find('Gate'), Health, { left: 10 });
  await t.stepUntil(() => t.status().gate === 0);
  await t.stepUntil(() => t.inside().length > 0, 400);
  expect([Math.abs(t.inside()[0].x) < 4, t.world.query(Debris).length > loose]).toEqual([true, true]);
});

test('a shot sets off a keg, and a held key puts the debris and the crowd back', async () => {
  const t = await start();
  t.skipLull();
  await t.step(60);
  await t.engine.rewind(0);
  const state = () => [t.places(Debris), t.places(Agent)];
  const before = state();

  const keg = t.world.worldPosition(t.world.query(Keg)[0]);
  t.world.teleport(t.world.find('hero'), { x: keg.x, y: 0, z: keg.z - 3 });
  t.input.pointerButton('primary', true);
  for (let look = 0; look < 20; look++) {
    aim(t, vec3.subtract(vec3.create(), keg, t.at('camera')));
    await t.step(2);
  }
  expect(t.sounds.map(({ name }) => name)).toContain('blast');
  expect(t.world.query(Debris).filter((body) => !t.world.get(body, RigidBody).sleeping).length).toBeGreaterThan(5);

  t.input.press('R');
  const seen = [];
  for (let frame = 0; frame < 30; frame++) seen.push(await t.step().then(state));
  expect(seen).toContainEqual(before);
  expect(t.engine.read('engine.pointerLocked')).toBe(true);
});

test('a save from the middle of a jump opens paused, and goes on as the game did', async () => {
  const t = await start();
  t.skipLull();
  await t.step(60);
  await t.tap('Space');
  await t.engine.dispatch('outpost.save');
  expect(t.world.get(t.world.find('hero'), Character).grounded).toBe(false);
  await t.step(20);
  const expected = [t.at('hero'), t.places(Enemy)];

  await t.tap('Escape');
  await t.press('Quit');
  await t.stepUntil(() => t.texts('h1').length > 0);
  await t.press('Continue');
  await t.stepUntil(() => t.engine.playState === 'paused');
  await t.engine.navigation.back();
  await t.step(20);
  expect([t.at('hero'), t.places(Enemy)]).toEqual(expected);
});

test('a link with odd params opens the first wave, and one to the pause menu opens the title', async () => {
  const t = await openPage({ games: [game], sims: [sim], initialScene: 'outpost/pause' });
  expect(t.engine.scenes.stack).toEqual(['outpost/title']);
  await t.engine.scenes.load('outpost/siege', { params: null });
  await t.step();
  expect(t.engine.read('outpost.status').wave).toBe(1);
});

test('the lift carries the hero up the tower', async () => {
  const t = await start();
  const [{ x, z }] = t.places(Lift);
  t.world.teleport(t.world.find('hero'), { x, y: 0.5, z });
  await t.step(360);
  expect(t.at('hero').y).toBeCloseTo(9, 0);
});

test('an unknown quality counts as high, and a low one is kept from scene to scene', async () => {
  onTestFinished(() => localStorage.clear());
  localStorage.setItem('outpost.settings', JSON.stringify({ state: { quality: 'ultra' }, version: 0 }));
  const t = await start();
  const looks = () => [t.world.get(t.world.find('sun'), Light).shadows, t.world.resource(Environment).bloom !== null];
  expect([looks(), t.engine.read('settings')]).toEqual([[true, true], { quality: 'high' }]);
  await t.engine.dispatch('outpost.setQuality', 'low');
  await t.stepUntil(t.engine.dispatch('outpost.quit'));
  expect([looks(), t.shown('select')[0].value]).toEqual([[false, false], 'low']);
});
