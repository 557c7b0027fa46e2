import {
  Camera,
  defineResource,
  Environment,
  Hidden,
  Light,
  Mesh,
  OrbitCamera,
  Parent,
  Tint,
  Transform,
  Velocity,
} from 'triptych-engine/shared';
import { describe, expect, it } from 'vitest';
import { batchKeys } from '../../shared/frames/render-sections.ts';
import { coded, startSim, transports } from '../../tooling/test-support/start-sim.ts';

describe.each(transports)('render frames on the %s transport', (transport) => {
  /** Calls `draw` at a display's rate, with the clock at each frame's time. */
  async function display(t, hertz, seconds, draw) {
    for (let i = 0; i < hertz * seconds; i++) {
      t.clock.advance(1000 / hertz);
      await t.step(0);
      draw(t.picture(), t.clock.now());
    }
  }

  it('give even motion at 60, 120 and 144 Hz, and the same sim results', async () => {
    const results = [];
    for (const hertz of [60, 120, 144]) {
      const t = await startSim({}, { transport });
      const e = t.world.spawn(Transform, Velocity({ x: 6 }), Mesh, Camera);
      await t.step(2);
      // A display is in no phase with the sim.
      t.clock.advance(5);
      const drawn = [];
      await display(t, hertz, 1, ({ meshes, camera, xAt }, now) => {
        drawn.push(xAt(meshes.get(t.world.ref(e)), now));
        expect(xAt(camera, now)).toBe(drawn.at(-1));
      });
      for (let i = 1; i < drawn.length; i++) expect(drawn[i] - drawn[i - 1]).toBeCloseTo(6 / hertz, 4);
      results.push([t.world.time.tick, t.world.get(e, Transform).x]);
    }
    expect(results).toEqual([results[0], results[0], results[0]]);
  });

  it('show a tint and a read source that changed in a frame which both readers skipped', async () => {
    const Score = defineResource('Score', { points: 0 });
    function run(world) {
      if (world.time.tick !== 3) return;
      world.columns(Tint).color[e] = 0x00ff00;
      world.resource(Score).points = 7;
    }
    const readSources = { points: (world) => world.resource(Score).points };
    const t = await startSim({ systems: [{ name: 'change', run }], readSources }, { transport });
    const e = t.world.spawn(Transform, Mesh, Tint(0xff0000));
    function look() {
      const { meshes, world, batches } = t.picture();
      const version = t.renderFrames.frame.version(batchKeys(world, batches[0].id).tint);
      return { tint: meshes.get(t.world.ref(e)).tint, points: t.engine.read('points'), version };
    }
    await t.step();
    const before = look();
    // With no await, both readers are blocked for these ticks.
    t.clock.advance(200);
    await t.step(0);
    expect([before, look()]).toMatchObject([
      { tint: 0xff0000, points: 0 },
      { tint: 0x00ff00, points: 7 },
    ]);
    expect(look().version).not.toBe(before.version);
  });

  it.each([
    ['a System', 0],
    ['a System that runs after propagation', 4500],
    ['a System that runs after the cameras', 5500],
    ['an action', undefined],
  ])(
    'show no place in between when %s teleports, for children, lights and an orbit camera too',
    async (_, priority) => {
      const jump = (world) => world.teleport(ship, { x: 100 });
      const run = (world) => priority !== undefined && world.time.tick === 5 && jump(world);
      const systems = [{ name: 'jump', priority, run, actions: { jump: ({ world }) => jump(world) } }];
      const t = await startSim({ systems }, { transport, tickRate: 10 });
      const ship = t.world.spawn(Transform, Velocity({ x: 1 }), Mesh);
      const turret = t.world.spawn(Transform({ y: 1 }), Parent(ship), Mesh({ geometry: 'cone' }));
      t.world.spawn(Transform({ y: 1 }), Parent(turret), Mesh, Light({ type: 'point' }));
      t.world.spawn(Transform, Camera, OrbitCamera({ target: turret }));
      await t.step(3);
      if (priority === undefined) await t.engine.dispatch('jump');

      const places = new Set();
      await display(t, 60, 0.5, ({ meshes, lights, camera, xAt }, now) => {
        const xs = [...meshes.values(), ...lights, camera].map((drawn) => Math.round(xAt(drawn, now) / 4) * 4);
        places.add(xs.join());
      });
      expect([...places]).toEqual(['0,0,0,0,0', '100,100,100,100,100']);
    },
  );
});

describe('a render frame', () => {
  it('has one batch for each pair of geometry and material, for as long as it is used', async () => {
    const { world, step, picture } = await startSim({ materials: { gold: { type: 'lit' } } });
    const looks = () => picture().batches.map(({ geometry, material }) => `${geometry} ${material}`);
    for (let i = 0; i < 3; i++) world.spawn(Transform, Mesh, Tint(i));
    const ring = world.spawn(Transform, Mesh({ geometry: 'torus', material: 'gold' }));
    await step();
    expect(looks()).toEqual(['box lit', 'torus gold']);
    world.despawn(ring);
    await step();
    expect(looks()).toEqual(['box lit']);
  });

  it('has new versions only for what moved, and what was current becomes previous', async () => {
    const { world, step, picture, renderFrames } = await startSim();
    world.spawn(Transform, Mesh, Velocity({ x: 1 }));
    world.spawn(Transform, Mesh({ geometry: 'cone' }));
    async function versions() {
      await step();
      const { world: id, batches } = picture();
      const [mover, still] = batches.map((batch) => batchKeys(id, batch.id));
      const of = (key) => renderFrames.frame.version(key);
      const rest = [
        mover.entities,
        mover.tint,
        ...[mover.rotation, mover.scale, still.position].flatMap(Object.values),
      ];
      return { previous: of(mover.position.previous), current: of(mover.position.current), rest: rest.map(of) };
    }
    const [first, second] = [await versions(), await versions()];
    expect(second).toEqual({ previous: first.current, current: expect.any(Number), rest: first.rest });
    expect(second.current).not.toBe(first.current);
  });

  it('shrinks with the entities, and those that are left move on unbroken', async () => {
    const { world, step, picture } = await startSim();
    const all = Array.from({ length: 200 }, (_, x) => world.spawn(Transform({ x }), Velocity({ x: 60 }), Mesh));
    await step();
    for (const e of all.slice(0, -1)) world.despawn(e);
    await step();
    const { meshes, holes } = picture();
    expect([holes, [...meshes.values()].map(({ previous, current }) => [previous[0], current[0]])]).toEqual([
      [],
      [[200, 201]],
    ]);
  });

  it('keeps its slots in the order of the columns through churn', async () => {
    const churn = (world) => {
      const all = world.query(Mesh);
      for (let i = 0; i < 2; i++) world.despawn(all[i * 100 + Math.floor(world.random() * 100)]);
      for (let i = 0; i < 2; i++) world.spawn(Transform(), Mesh());
    };
    const { world, step, picture } = await startSim({ systems: [{ name: 'churn', run: churn }] });
    for (let i = 0; i < 200; i++) world.spawn(Transform(), Mesh());
    await step(300);
    const order = [...picture().meshes.keys()].map((ref) => world.resolve(ref));
    expect(order).toHaveLength(200);
    // A few ids have no slot of their own, and stand in for whichever are gone.
    expect(order.filter((entity, slot) => entity < order[slot - 1]).length).toBeLessThanOrEqual(4);
  });

  it('shows what main writes while paused, with no blend', async () => {
    const { engine, world, step, picture } = await startSim();
    const parent = world.spawn(Transform, Velocity({ x: 60 }));
    const child = world.ref(world.spawn(Transform({ x: 1 }), Parent(parent), Mesh));
    await step(3);
    engine.pause();
    engine.world.set(world.ref(parent), Transform, { x: 50 });
    engine.world.setResource(Environment, { background: 0x123456 });
    await step();
    const { meshes, xAt, environment } = picture();
    expect([xAt(meshes.get(child), 0), environment.background]).toEqual([51, 0x123456]);
  });

  it('cuts to the camera of the highest priority', async () => {
    const { world, step, picture } = await startSim();
    const near = world.spawn(Transform({ x: 1 }), Camera);
    const far = world.spawn(Transform({ x: 50 }), Camera);
    await step(2);
    expect(picture().camera.ref).toBe(world.ref(near));
    world.set(far, Camera, { priority: 1 });
    await step();
    expect([picture().camera.ref, picture().camera.previous[0]]).toEqual([world.ref(far), 50]);
  });

  it('holds up to 32 lights, less those under something hidden', async () => {
    const { world, step, picture } = await startSim();
    const lights = Array.from({ length: 32 }, () => world.spawn(Transform, Light));
    expect(() => world.spawn(Light)).toThrow(coded('LIMIT_EXCEEDED', /32 lights/));
    world.add(lights[0], Light({ intensity: 2 }), Parent(world.spawn(Hidden)));
    await step();
    expect(picture().lights.map(({ ref }) => world.resolve(ref))).toEqual(lights.slice(1));
  });
});
