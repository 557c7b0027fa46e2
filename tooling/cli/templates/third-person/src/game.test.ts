import { Animator, vec3 } from 'triptych-engine/shared';
import { createTestEngine } from 'triptych-engine/testing';
import { expect, onTestFinished, test } from 'vitest';
import { game } from './setup.ts';
import { sim } from './sim.ts';
import { RUN_SPEED } from './systems/hero.ts';

/** The whole game in Node, on a clock that moves only when it is stepped, 60 ticks to the second. */
async function start() {
  const assetBase = new URL('../public/', import.meta.url);
  const t = await createTestEngine({ games: [game], sims: [sim], initialScene: 'cove/level', assetBase });
  onTestFinished(() => t.engine.dispose());
  await t.step(10);

  const placeOf = (name: string) => t.world.worldPosition(t.world.find(name)!);
  const clip = () => t.world.get(t.world.find('hero')!, Animator).clip;

  async function hold(key: string, ticks: number) {
    t.input.press(key);
    await t.step(ticks);
    t.input.release(key);
  }

  /** Steers the hero to a point with a gamepad's stick, for at most five seconds. */
  async function runTo({ x, z }: { x: number; z: number }) {
    for (let tick = 0; tick < 300; tick++) {
      const hero = placeOf('hero');
      const distance = Math.hypot(x - hero.x, z - hero.z);
      if (distance < 0.3) break;
      t.input.gamepadStick('leftStick', (x - hero.x) / distance, (hero.z - z) / distance);
      await t.step();
    }
    t.input.gamepadStick('leftStick', 0, 0);
    await t.step(15);
  }

  return { t, placeOf, clip, hold, runTo };
}

test('the hero starts where the level says, and runs forward to a coin', async () => {
  const { t, placeOf, clip, hold } = await start();
  expect(vec3.distance(placeOf('hero'), placeOf('Spawn'))).toBeLessThan(0.1);
  expect([clip(), t.engine.read('coins').found]).toEqual(['Idle', 0]);

  await hold('W', 60);
  expect(placeOf('Spawn').z - placeOf('hero').z).toBeCloseTo(RUN_SPEED, 0);
  expect([clip(), t.engine.read('coins').found]).toEqual(['Run', 1]);
});

test('the hero jumps, but not from the air, and lands', async () => {
  const { t, placeOf, clip, hold } = await start();
  await hold('Space', 20);
  expect(placeOf('hero').y).toBeGreaterThan(1.1);
  expect(clip()).toBe('Jump');

  await t.step(2);
  await hold('Space', 30);
  expect(placeOf('hero').y).toBeCloseTo(0, 1);
  expect(clip()).toBe('Idle');
});

test('the mouse turns the camera, and forward turns with it', async () => {
  const { t, placeOf, hold } = await start();
  // A quarter turn to the right, at the camera's 0.003 radians for each pixel.
  t.input.movePointer(524, 0);
  await hold('W', 30);
  expect(placeOf('hero').x).toBeGreaterThan(placeOf('Spawn').x + 2);
  expect(placeOf('hero').z).toBeCloseTo(placeOf('Spawn').z, 1);
});

test('the touch controls run and jump', async () => {
  const { t, placeOf } = await start();
  t.input.touchStick(-1, 0);
  t.input.touchButton('jump', true);
  await t.step(20);
  expect(placeOf('hero').x).toBeLessThan(placeOf('Spawn').x - 1);
  expect(placeOf('hero').y).toBeGreaterThan(1);
});

test('a hero who falls into the sea comes back', async () => {
  const { t, placeOf } = await start();
  t.input.press('S');
  await t.stepUntil(() => placeOf('hero').y < -2);
  t.input.release('S');
  await t.step(60);
  expect(vec3.distance(placeOf('hero'), placeOf('Spawn'))).toBeLessThan(0.1);
});

test.each([false, true])('Escape pauses the game and resumes it (mouse locked: %s)', async (locked) => {
  const { t, placeOf, hold } = await start();
  t.input.pointerButton('primary', locked);
  await t.step();
  await hold('Escape', 3);
  await hold('W', 30);
  expect(t.engine.scenes.stack).toEqual(['cove/level', 'cove/menu']);
  expect(placeOf('hero').z).toBeCloseTo(placeOf('Spawn').z);

  await hold('Escape', 3);
  await hold('W', 30);
  expect(placeOf('hero').z).toBeLessThan(placeOf('Spawn').z - 2);
});

test('every coin can be reached: by a crate, the ramp, the stairs and the platform', async () => {
  const { t, placeOf, hold, runTo } = await start();
  await runTo(placeOf('Coin.Path'));

  // The pillar is too high for one jump, so a crate is pushed up to it.
  const crate = placeOf('Crate');
  await runTo({ x: crate.x, z: crate.z + 1.5 });
  await hold('W', 120);
  expect(placeOf('Crate').z).toBeLessThan(crate.z - 2);
  for (const place of [placeOf('Crate'), placeOf('Coin.Pillar')]) {
    await hold('Space', 10);
    await runTo(place);
    await t.step(20);
  }
  expect(placeOf('hero').y).toBeCloseTo(2, 1);

  const ramp = placeOf('Ramp');
  await runTo({ x: crate.x, z: ramp.z + 2 });
  await runTo({ x: ramp.x, z: ramp.z + 2 });
  await runTo({ x: ramp.x, z: ramp.z - 8 });
  await runTo(placeOf('Coin.Arch'));
  await hold('Space', 60);

  // Off the terrace's edge, and up again by the stairs.
  const stairs = placeOf('Stairs');
  await runTo({ x: stairs.x - 2, z: stairs.z + 1 });
  await runTo({ x: stairs.x, z: stairs.z + 1 });
  expect(placeOf('hero').y).toBeCloseTo(0, 1);
  await runTo(placeOf('Coin.Stairs'));
  expect(placeOf('hero').y).toBeCloseTo(2, 1);

  // The platform is boarded when it has next come back.
  await runTo({ x: stairs.x + 1, z: placeOf('Platform').z });
  await t.stepUntil(() => placeOf('Platform').x > 5);
  await t.stepUntil(() => placeOf('Platform').x < 4);
  await runTo(placeOf('Platform'));
  await t.stepUntil(() => vec3.distance(placeOf('Platform'), placeOf('Platform.End')) < 0.1);
  expect(t.engine.read('won')).toBe(false);
  await runTo(placeOf('Coin.Tower'));
  expect(t.engine.read('coins')).toEqual({ found: 6, total: 6 });
  expect(t.engine.read('won')).toBe(true);
});
