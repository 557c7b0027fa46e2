import { defineGame } from 'triptych-engine';
import { Camera, FollowCamera, Name, Transform, Velocity, vec3 } from 'triptych-engine/shared';
import { defineSim, Priority } from 'triptych-engine/sim';
import { describe, expect, it, onTestFinished } from 'vitest';
import { readPicture } from '../../tooling/test-support/read-picture.ts';
import { createTestRig } from '../../tooling/testing/create-test-engine.ts';

async function start(follow, tickRate = 60, systems = []) {
  const build = (world) => {
    const target = world.spawn(Name('player'), Transform({ x: 3 }));
    world.spawn(Name('camera'), Transform(), Camera(), FollowCamera({ target: world.ref(target), ...follow }));
  };
  const { test, platform } = await createTestRig({
    games: [defineGame({ id: 'demo', scenes: [{ id: 'demo/a' }] })],
    sims: [defineSim({ id: 'demo', systems, scenes: { 'demo/a': build } })],
    initialScene: 'demo/a',
    tickRate,
  });
  onTestFinished(() => test.engine.dispose());
  const { world, step } = test;
  const [player, camera] = ['player', 'camera'].map((name) => world.find(name));
  return {
    ...{ world, step, player, camera },
    position: () => world.worldPosition(camera),
    forward: () => vec3.rotate(vec3.create(), { x: 0, y: 0, z: -1 }, world.worldRotation(camera)),
    drawn() {
      platform.renderFrames.acquire();
      return readPicture(platform.renderFrames.frame).camera;
    },
  };
}
const near = (x, y, z) => ({ x: expect.closeTo(x), y: expect.closeTo(y), z: expect.closeTo(z) });

describe('a follow camera', () => {
  it('is in place, and looking at its point, before the first tick', async () => {
    const t = await start({ offset: [0, 4, 4], lookAt: [0, 1, 0] });
    expect(t.drawn().current.slice(0, 3)).toEqual([3, 4, 4]);
    expect(t.forward()).toEqual(near(0, -0.6, -0.8));
  });

  it.each([10, 60])('closes all but 1/e of a gap in its lag, at %i ticks a second', async (tickRate) => {
    const t = await start({ lag: 0.5 }, tickRate);
    await t.step();
    t.world.set(t.player, Transform, { x: 13 });
    await t.step(tickRate / 2);
    expect(t.position()).toEqual(near(13 - 10 / Math.E, 5, 10));
  });

  it('with no lag keeps up with this very tick', async () => {
    const t = await start({ lag: 0 });
    t.world.add(t.player, Velocity({ x: 60 }));
    await t.step(5);
    expect(t.position()).toEqual(near(8, 5, 10));
  });

  it.each([
    [true, near(13, 0, 0), near(-1, 0, 0)],
    [false, near(3, 0, 10), near(0, 0, -1)],
  ])('goes round behind a target that turns only if told to (%s)', async (turnWithTarget, position, forward) => {
    const t = await start({ offset: [0, 0, 10], lag: 0, turnWithTarget });
    t.world.setEuler(t.player, 0, Math.PI / 2);
    await t.step();
    expect([t.position(), t.forward()]).toEqual([position, forward]);
  });

  it('is never drawn on the way after a teleport', async () => {
    const t = await start({ lag: 2 }, 10);
    await t.step(2);
    t.world.teleport(t.player, { x: 100 });
    await t.step();
    const { previous, current } = t.drawn();
    expect(current.slice(0, 3)).toEqual([100, 5, 10]);
    expect(previous).toEqual(current);
  });

  it('pans from where it is looking when it is given a target later', async () => {
    const t = await start({ offset: [0, 0, 1], lag: 0 });
    await t.step();
    const target = t.world.ref(t.world.spawn(Transform({ x: 4 })));
    await t.step();
    t.world.add(t.camera, FollowCamera({ target, offset: [0, 0, 1], lag: 10 }));
    await t.step();
    expect([t.position(), t.forward()]).toEqual([near(3, 0, 1), near(0, 0, -1)]);
  });

  it('jumps with a target that is teleported after the cameras have run', async () => {
    const run = (world) => world.time.tick === 3 && world.teleport(world.find('player'), { x: 100 });
    const t = await start({ lag: 5 }, 60, [{ name: 'late', priority: Priority.cameras + 1, run }]);
    await t.step(3);
    expect(t.position()).toEqual(near(100, 5, 10));
  });

  it('stays where it is when its target is gone', async () => {
    const t = await start({});
    t.world.despawn(t.player);
    await t.step();
    t.world.spawn(Transform({ x: 50 }));
    await t.step(3);
    expect(t.position()).toEqual(near(3, 5, 10));
  });
});
