import { Character, Collider, RigidBody } from 'triptych-engine/physics';
import { Camera, Mesh, Parent, RenderLayers, ThirdPersonCamera, Transform, Viewport } from 'triptych-engine/shared';
import { describe, expect, it } from 'vitest';
import { renderKeys } from '../../../shared/frames/render-sections.ts';
import { near, startPhysics } from '../../../tooling/test-support/start-physics.ts';

async function start(fields = {}, manifest = {}) {
  const t = await startPhysics(manifest);
  t.floor();
  const hero = t.place([0, 0, 0], Character());
  const camera = t.world.spawn(
    Transform(),
    Camera(),
    ThirdPersonCamera({ target: hero, input: '', pitch: 0, ...fields }),
  );
  const behind = async (ticks = 1) => (await t.step(ticks), t.at(camera)[2]);
  return Object.assign(t, { hero, camera, behind });
}

describe('a third-person camera', () => {
  it('stops short of a wall from the tick in which that is spawned, and goes out again once it is gone', async () => {
    const t = await start();
    expect(await t.behind()).toEqual(near(4));
    const wall = t.block([0, 2, 2.5], [10, 4, 1]);
    expect(await t.behind()).toEqual(near(1.75));
    t.world.despawn(wall);
    expect(await t.behind()).toBeLessThan(2);
    expect(await t.behind(120)).toEqual(near(4));
  });

  it('draws only the shadow of a target that a wall has pushed it into, which other views still show', async () => {
    const t = await start();
    t.world.add(t.hero, Mesh({ geometry: 'sphere' }));
    t.world.spawn(Transform(), Mesh({ geometry: 'cone' }), Parent(t.hero));
    t.world.spawn(Transform(), Mesh({ geometry: 'plane' }), Parent(t.hero), RenderLayers('map'));
    t.world.spawn(Transform(), Mesh({ geometry: 'cylinder' }));
    t.world.spawn(Transform(), Camera(), Viewport());
    /** The geometries that a view has under one of its two lists of layers. */
    function drawn(view, list = 'sees') {
      const { world, batches } = t.picture();
      const layers = t.renderFrames.frame.value(renderKeys(world).views)[view].layers ?? { sees: 'default' };
      const names = layers[list]?.split(' ') ?? [];
      const isIn = ({ layers: own = 'default', geometry }) => geometry !== 'box' && names.includes(own);
      return batches
        .filter(isIn)
        .map(({ geometry }) => geometry)
        .toSorted();
    }
    const all = ['cone', 'cylinder', 'sphere'];
    t.block([0, 2, 2], [10, 4, 1]);
    await t.step();
    expect(drawn(0)).toEqual(all);

    const wall = t.block([0, 2, 1], [10, 4, 1]);
    await t.step();
    expect([drawn(0), drawn(0, 'shadowsOf'), drawn(1)]).toEqual([['cylinder'], ['cone', 'sphere'], all]);
    expect(t.world.has(t.hero, RenderLayers)).toBe(false);
    t.world.despawn(wall);
    await t.step(60);
    expect(drawn(0)).toEqual(all);

    t.world.set(t.camera, ThirdPersonCamera, { distance: 0.3 });
    await t.step(120);
    expect(drawn(0), 'the game chose to be this close').toEqual(all);
    t.world.set(t.camera, ThirdPersonCamera, { distance: 4 });
    t.block([0, 2, 1], [10, 4, 1]);
    await t.step();
    t.world.remove(t.camera, ThirdPersonCamera);
    await t.step();
    expect(drawn(0)).toEqual(all);
  });

  it('stays above the ground when it looks up', async () => {
    const t = await start({ pitch: 1 });
    await t.step(3);
    expect(t.at(t.camera)[1]).toEqual(near(0.25));
  });

  it('passes through its target, other characters and loose things, unless their layer is named', async () => {
    const t = await start();
    t.place([0, 1.5, 0.8], Collider({ size: [0.3, 0.3, 0.3], layer: 'cargo' }), Parent(t.hero));
    t.place([0, 0, 1.8], Character());
    t.crate([0, 1.5, 3], RigidBody({ gravityScale: 0 }), Collider({ layer: 'cargo' }));
    expect(await t.behind(2)).toEqual(near(4));
    t.world.set(t.camera, ThirdPersonCamera, { blockedBy: 'cargo rock' });
    expect(await t.behind()).toEqual(near(2.25));
    t.world.set(t.camera, ThirdPersonCamera, { blockedBy: '', radius: 0 });
    t.block([0, 2, 3.9], [10, 4, 0.5]);
    expect(await t.behind(120)).toEqual(near(4));
  });

  it('passes through the body that its target rides', async () => {
    const t = await start();
    const truck = t.place([20, 2, 0], RigidBody({ type: 'kinematic' }), Collider({ size: [2, 4, 6] }));
    t.world.set(t.camera, ThirdPersonCamera, { target: t.place([0, 0, 0], Parent(truck)) });
    expect(await t.behind(2)).toEqual(near(4));
  });

  it('is never in a wall, nor behind one, as it swings round a hero that runs along them', async () => {
    const geometries = { wall: { type: 'plane', width: 12, height: 12 } };
    const t = await start({ shoulder: 0.6, lag: 0.3 }, { geometries });
    t.block([3, 2, 0], [0.1, 20, 12]);
    t.block([-3, 2, 0], [0.1, 20, 12]);
    t.block([0, 2.5, 0], [12, 0.1, 12]);
    for (const z of [-3, 3]) t.place([0, 2, z], Mesh({ geometry: 'wall' }), Collider({ shape: 'mesh' }));
    const worst = { side: 0, top: 0, bottom: Infinity };
    for (let tick = 0; tick < 400; tick++) {
      t.world.set(t.hero, Character, { move: [7 * Math.cos(tick / 30), 0, 7 * Math.sin(tick / 30)] });
      t.world.set(t.camera, ThirdPersonCamera, { yaw: tick * 0.11, pitch: Math.sin(tick / 17) });
      await t.step();
      const [x, y, z] = t.at(t.camera);
      worst.side = Math.max(worst.side, Math.abs(x) + 0.05, Math.abs(z));
      worst.top = Math.max(worst.top, y);
      worst.bottom = Math.min(worst.bottom, y);
    }
    expect(worst).toEqual({ side: near(2.75), top: near(2.2), bottom: near(0.25) });
  });

  it('eases out after a restore just as it would have', async () => {
    const t = await start({ pitch: -0.2 });
    t.block([0, 2, 2.5], [1, 4, 1]);
    t.world.set(t.hero, Character, { move: [3, 0, 0] });
    await t.step(20);
    const save = await t.engine.snapshot();
    await t.step(25);
    const expected = t.at(t.camera);
    expect(expected[2]).toEqual(near(3.3, 0.5));
    await t.engine.restore(save);
    await t.step(25);
    expect(t.at(t.camera)).toEqual(expected);
  });
});
