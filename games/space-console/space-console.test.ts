import { Animator, OrbitCamera, Transform } from 'triptych-engine/shared';
import { createTestEngine } from 'triptych-engine/testing';
import { expect, onTestFinished, test } from 'vitest';
import { distances, Flame, Flow } from './contract.ts';
import { game } from './setup.ts';
import { sim } from './sim.ts';

async function start() {
  const t = await createTestEngine({ games: [game], sims: [sim], initialScene: 'space-console/station' });
  onTestFinished(() => t.engine.dispose());
  return t;
}

const cameraDistance = ({ world }) => world.get(world.query(OrbitCamera)[0], OrbitCamera).distance;
const hums = ({ sounds }) => sounds.filter(({ name, state }) => name === 'engine' && state === 'playing');
const jump = (t) => t.stepUntil(t.engine.dispatch('space-console.jump'));

test('the camera eases to the distance that is set, and keeps it through both jumps', async () => {
  const t = await start();
  await t.step(2);
  await t.engine.dispatch('space-console.setDistance', 40);
  await t.step(5);
  expect(cameraDistance(t)).toBeGreaterThan(distances.usual);
  expect(cameraDistance(t)).toBeLessThan(35);

  for (const scene of ['space-console/warp', 'space-console/station']) {
    await jump(t);
    expect(t.engine.scenes.current).toBe(scene);
    expect(cameraDistance(t)).toBe(40);
    expect(t.engine.read('space-console.distance')).toBe(40);
    expect(hums(t)).toHaveLength(1);
  }
  expect(t.engine.navigation.canGoBack).toBe(false);
});

test('a distance out of range is brought within it, and one that is no number is refused', async () => {
  const { engine } = await start();
  await engine.dispatch('space-console.setDistance', 1e6);
  await expect(engine.dispatch('space-console.setDistance', NaN)).rejects.toThrow('distance must be a number');
  expect(engine.read('space-console.distance')).toBe(distances.max);
});

test("the throttle drives the flames, the shake, the stripes and the engines' note", async () => {
  const t = await start();

  async function measure(throttle) {
    await t.engine.dispatch('space-console.setThrottle', throttle);
    await t.step(150);
    const { stripeTime } = t.world.resource(Flow);
    let shake = 0;
    for (let tick = 0; tick < 20; tick++) {
      await t.step();
      shake += Math.abs(t.world.get(t.world.find('ship'), Transform).x);
    }
    const [{ volume, rate }] = hums(t);
    const flame = t.world.get(t.world.query(Flame)[0], Transform).sz;
    return { flame, shake, stripes: t.world.resource(Flow).stripeTime - stripeTime, volume, rate };
  }

  const [idle, full] = [await measure(0), await measure(1)];
  for (const name in idle) expect(full[name], name).toBeGreaterThan(idle[name] * 2);
  expect(t.sounds.filter(({ name }) => name === 'blip')).toHaveLength(2);
});

test('the wings swing back with a sound, and hold there', async () => {
  const t = await start();
  await t.engine.dispatch('space-console.toggleWings');
  await t.step(100);
  expect(t.world.get(t.world.find('ship'), Animator)).toMatchObject({ clip: 'sweep', ended: true });
  expect(t.engine.read('space-console.ship').swept).toBe(true);
  expect(t.sounds.map(({ name }) => name)).toContain('servo');
});
