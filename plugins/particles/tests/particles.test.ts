import fc from 'fast-check';
import { defineGame } from 'triptych-engine';
import { Emitter, Particles } from 'triptych-engine/particles';
import { particles } from 'triptych-engine/particles/sim';
import { Hidden, Parent, Transform, Velocity } from 'triptych-engine/shared';
import { defineSim } from 'triptych-engine/sim';
import { loadReplay } from 'triptych-engine/testing';
import { describe, expect, it } from 'vitest';
import { readSection, sectionKey } from '../../../shared/frames/plugin-sections.ts';
import { expectSameSave } from '../../../tooling/test-support/expect-same-save.ts';
import { coded, startSim, transports } from '../../../tooling/test-support/start-sim.ts';
import { densitySteps, Draw, Draws, DrawsHeader, EffectList, Emissions, Packed } from '../sections.ts';

const origin = { x: 0, y: 0, z: 0 };
const effects = {
  fire: { rate: 120, life: [0.5, 1] },
  halo: { rate: 30, space: 'local' },
  sparks: { count: 12, life: 0.5 },
  warm: { rate: 50, life: 2, prewarm: true },
  drip: { rate: 0.5, life: 0.25 },
  leaves: { texture: 'leaf' },
};

async function start(manifest = {}, options = {}) {
  const t = await startSim({ plugins: [particles.with(effects)], ...manifest }, options);
  const keyOf = (section) => sectionKey(t.picture().world, section.name);
  const read = (section) => {
    const key = keyOf(section);
    return readSection(t.renderFrames.frame, key, section);
  };

  /** What the render half would draw an effect from. */
  function emissions(effect) {
    const at = DrawsHeader.length + Draw.length * read(EffectList).findIndex(({ name }) => name === effect);
    const [first, count = 0, total] = read(Draws).subarray(at);
    const packed = read(Emissions);
    const rows = Array.from({ length: count }, (_, i) => [...packed.subarray((first + i) * Packed.length)]);
    return rows.map((row, i) => ({
      row: row.slice(0, Packed.length),
      drawn: (rows[i + 1]?.[Packed.drawnBefore] ?? total) - row[Packed.drawnBefore],
    }));
  }

  /** The index, age and origin's X of each particle, as the shader works them out. */
  const births = (effect) =>
    emissions(effect).flatMap(({ row, drawn }) =>
      Array.from({ length: drawn }, (_, i) => {
        const nth = Math.floor((row[Packed.remainder] + i * densitySteps) / read(Draws)[DrawsHeader.density]);
        const [from, to] = [row[Packed.fromPosition], row[Packed.toPosition]];
        const [index, age] = [row[Packed.firstIndex] + nth, row[Packed.age] - nth * row[Packed.interval]];
        return { index, age, x: from + (to - from) * nth * row[Packed.step] };
      }),
    );

  return Object.assign(t, {
    read,
    emissions,
    births,
    api: () => t.world.use(particles),
    emit: (effect, ...more) => t.world.spawn(Transform(), Emitter({ effect }), ...more),
    sections: () => [[...read(Draws)], [...read(Emissions)]],
    versions: () => [Draws, Emissions, EffectList].map(keyOf).map((key) => t.renderFrames.frame.version(key)),
  });
}

describe('an emitter', () => {
  it('keeps one emission while it stands still or moves evenly, at any rate', async () => {
    const t = await start();
    t.world.set(t.emit('fire'), Emitter, { rate: 1000 });
    t.emit('fire', Velocity({ x: 3 }));
    await t.step(300);
    const [still, ...moving] = t.emissions('fire');
    expect(still.drawn / 120_000).toBeCloseTo(1 + 1.5 / 60, 3);
    expect(moving).toHaveLength(1);
    expect(t.engine.read('particles.count')).toBe(still.drawn + moving[0].drawn);
    expect((await t.engine.stats()).entities).toBe(2);
  });

  it('gives each particle once, on time and where it was then, on any path and at any density', async () => {
    const speeds = fc.array(fc.constantFrom(0, 3, -20), { minLength: 2, maxLength: 5 });
    const property = fc.asyncProperty(speeds, fc.constantFrom(0.07, 0.5, 7), fc.nat(64), async (legs, rate, steps) => {
      const t = await start();
      const emitter = t.world.spawn(Transform(), Velocity(), Emitter({ effect: 'fire', rate }));
      t.world.resource(Particles).density = steps / 64;
      const path = [0];
      for (const x of [0, ...legs]) {
        t.world.set(emitter, Velocity, { x });
        for (let tick = 0; tick < 7; tick++) {
          await t.step();
          path.push(t.world.get(emitter, Transform).x);
        }
      }

      const [perSecond, now] = [120 * Math.fround(rate), t.world.time.elapsed];
      const isSure = (index) => index < now * perSecond - 1e-6;
      const expected = Array.from({ length: steps && 1000 }, (_, k) => Math.floor((k * 64) / steps)).filter(isSure);
      const births = t.births('fire').filter(({ index }) => isSure(index));
      expect(births.map(({ index }) => index)).toEqual(expected);
      for (const { index, age, x } of births) {
        const tick = (index / perSecond) * 60;
        const [before, after] = path.slice(Math.floor(tick));
        expect(age).toBeCloseTo(now - index / perSecond, 4);
        expect(Math.abs(x - before - (after - before) * (tick % 1))).toBeLessThan(0.011);
      }
      t.engine.dispose();
    });
    await fc.assert(property, { seed: 1, numRuns: 15 });
  });

  it('leaves no particles along a teleport', async () => {
    const t = await start();
    const emitter = t.emit('fire');
    await t.step(5);
    t.world.teleport(emitter, { x: 100 });
    await t.step(5);
    expect(new Set(t.births('fire').map(({ x }) => x))).toEqual(new Set([0, 100]));
  });

  it('stops at a rate of 0, under a hidden parent and when despawned, and its particles live on', async () => {
    const t = await start();
    const parent = t.world.spawn(Transform());
    const [stopped, , despawned] = [t.emit('fire'), t.emit('fire', Parent({ entity: parent })), t.emit('fire')];
    await t.step(20);
    const before = t.api().count();
    expect(before).toBeGreaterThanOrEqual(120);
    t.world.set(stopped, Emitter, { rate: 0 });
    t.world.add(parent, Hidden());
    t.world.despawn(despawned);
    await t.step(20);
    expect(t.api().count()).toBe(before);
    await t.step(45);
    expect(t.api().count()).toBe(0);
  });

  it('does not hand the particles that it carried to the next owner of its index', async () => {
    const t = await start();
    const first = t.emit('halo', Velocity({ x: 6 }));
    await t.step(10);
    t.world.despawn(first);
    await t.step();
    expect(t.world.spawn(Transform({ x: 50 }), Emitter({ effect: 'halo' }))).toBe(first);
    await t.step(5);
    const places = t.emissions('halo').map(({ row }) => [row[Packed.fromPosition], row[Packed.toPosition]]);
    expect(places).toEqual([
      [expect.closeTo(1), expect.closeTo(1)],
      [50, 50],
    ]);
  });

  it('changes only new particles when its effect, tint or scale is set', async () => {
    const t = await start();
    const emitter = t.emit('fire');
    await t.step(5);
    t.world.set(emitter, Emitter, { tint: 'red', scale: 2 });
    await t.step(5);
    t.world.set(emitter, Emitter, { effect: 'halo' });
    await t.step(5);
    const looks = (effect) => t.emissions(effect).map(({ row }) => [row[Packed.tint], row[Packed.scale]]);
    expect(looks('fire')).toEqual([
      [0xffffff, 1],
      [0xff0000, 2],
    ]);
    expect(looks('halo')).toEqual([[0xff0000, 2]]);
  });

  it("goes on from the present after a mode has held back the plugin's System, also through a save", async () => {
    const modes = [{ id: 'lit', systems: ['particles'] }, { id: 'dark' }];
    const games = [defineGame({ id: 'demo', modes, scenes: [{ id: 'demo/level', defaultMode: 'lit' }] })];
    const t = await start({}, { games });
    t.emit('fire');
    await t.step(5);
    t.engine.modes.push('dark');
    await t.step(40);
    const save = await t.engine.snapshot();
    t.api().burst('sparks', origin);
    expect(t.api().count('sparks')).toBe(12);
    expect(t.births('fire').length).toBeLessThan(12);
    const expected = await t.engine.snapshot();
    await t.engine.restore(save);
    t.api().burst('sparks', origin);
    expectSameSave(await t.engine.snapshot(), expected);
    t.engine.modes.pop();
    await t.step(5);
    expect(t.births('fire').at(-1).age).toBeLessThan(1 / 60);
  });

  it('starts in full flow with `prewarm`', async () => {
    const t = await start();
    t.emit('warm');
    await t.step();
    expect(t.api().count('warm')).toBe(101);
  });
});

describe('a burst', () => {
  it.each(transports)('is in every frame of its life, so none is needed, on the %s transport', async (transport) => {
    const blast = (world) => {
      for (let x = 0; x < 300 && world.time.tick === 3; x++) world.use(particles).burst('sparks', { ...origin, x });
    };
    const t = await start({ systems: [{ name: 'blast', run: blast }] }, { transport });
    await t.step(12);
    t.picture();
    await t.step();
    const bursts = t.emissions('sparks');
    expect(bursts.map(({ row }) => row[Packed.fromPosition])).toEqual([...Array(300).keys()]);
    expect(new Set(bursts.map(({ row }) => row[Packed.seed])).size).toBe(300);
    // It is born as the pictures of its tick begin.
    expect(bursts[0].row[Packed.age]).toBeCloseTo(11 / 60, 5);
    expect(t.api().count('sparks')).toBe(3600);
  });

  it("leaves the world's random numbers alone", async () => {
    const [quiet, busy] = [await start(), await start()];
    busy.api().burst('sparks', origin);
    busy.emit('fire');
    await Promise.all([quiet.step(5), busy.step(5)]);
    expect(busy.world.random()).toBe(quiet.world.random());
  });

  it('keeps one particle at any density above 0', async () => {
    const t = await start();
    t.api().burst('sparks', origin, { count: 2 });
    const counts = [1, 0.001, 0, NaN, 7].map((density) => {
      t.world.resource(Particles).density = density;
      return t.api().count();
    });
    expect(counts).toEqual([2, 1, 0, 0, 2]);
  });

  it('is dropped and counted past the limits, until there is room again', async () => {
    const t = await start();
    for (let i = 0; i < 16_384 + 5; i++) t.api().burst('sparks', origin, { count: 1 });
    for (let i = 0; i < 3; i++) t.api().burst('fire', origin, { count: 600_000 });
    await t.step();
    expect([t.api().count('sparks'), t.api().count('fire')]).toEqual([16_384, 1_000_000]);
    expect(t.engine.read('particles.dropped')).toBe(5);
    await t.step(35);
    t.api().burst('sparks', origin);
    expect(t.api().count('sparks')).toBe(12);
  });
});

it('publishes nothing new while no particle is alive', async () => {
  const t = await start();
  t.emit('drip');
  await t.step(5);
  expect(t.births('drip')).toHaveLength(1);
  await t.step(20);
  const idle = t.versions();
  await t.step(90);
  expect([t.versions(), t.sections()]).toEqual([idle, [[], []]]);
  await t.step(10);
  expect(t.births('drip')).toMatchObject([{ index: 1, age: expect.closeTo(5 / 60, 4) }]);
});

describe.each(transports)('on the %s transport', (transport) => {
  const scenes = {
    'demo/level'(world) {
      for (const effect of ['fire', 'halo']) world.spawn(Transform(), Velocity({ x: 1 }), Emitter({ effect }));
    },
  };
  function play(world) {
    if (world.time.tick % 7 === 0) world.use(particles).burst('sparks', { ...origin, y: world.random() });
    for (const entity of world.query(Emitter)) world.setEuler(entity, 0, Math.floor(world.time.tick / 20));
  }
  const manifest = { scenes, systems: [{ name: 'play', run: play }] };
  const simWith = (changed) => defineSim({ id: 'demo', ...manifest, plugins: [particles.with(changed)] });

  it('a save and a hot reload go on as if the game had never stopped', async () => {
    const t = await start(manifest, { transport });
    await t.step(45);
    const [save, saved] = [await t.engine.snapshot(), t.sections()];
    await t.step(40);
    const expected = t.sections();
    expect(t.emissions('fire').length).toBeGreaterThan(3);

    await t.engine.restore(save);
    expect(t.sections()).toEqual(saved);
    await t.step(20);
    await t.hotReload();
    await t.step(20);
    expect(t.sections()).toEqual(expected);
  });

  it('a hot reload takes up an edited effect, and a replay outlasts the edit', async () => {
    const t = await start(manifest, { transport });
    const recording = t.engine.record();
    await t.step(40);
    const file = await recording.stop();
    const edited = { ...effects, fire: { ...effects.fire, rate: 240, color: 'red' }, sparks: { count: 1 } };
    const before = t.api().count('fire');
    await t.hotReload([simWith(edited)]);
    await t.step(10);
    expect(t.read(EffectList)[0]).toMatchObject({ name: 'fire', color: [0xff0000] });
    expect(t.api().count('fire') - before).toBeCloseTo(40, -0.5);

    const replay = await loadReplay(file, [simWith(edited)]);
    expect(replay.play()).toMatchObject({ divergence: undefined, ticks: 40 });
    replay.dispose();
  });
});

describe('errors', () => {
  it.each([
    [{ life: [2, 1] }, /The `life` of effect "fx" must be a number from 0.001 to 3600, or \[min, max\].*got \[2, 1\]/],
    [{ rate: NaN }, /`rate`.*got NaN/],
    [{ count: 1.5 }, /`count`.*a whole number/],
    [{ lifetime: 1 }, /Effect "fx" has an unknown field `lifetime`. Known: rate, count/],
    [{ color: ['red', 'reddish'] }, /The `color` of effect "fx" must be a colour.*"reddish"/],
    [{ opacity: [] }, /`opacity`.*a list of 1 to 16/],
    [{ opacity: Array(17).fill(1) }, /got a list of 17/],
    [{ gravity: { y: 1 } }, /`gravity`.*\[x, y, z\].*got \{ y: 1 \}/],
    [{ shape: 'cone' }, /`shape`.*an object, but got "cone"/],
    [{ shape: { type: 'torus' } }, /`shape.type`.*one of point, sphere/],
    [{ shape: { type: 'sphere' } }, /`shape.radius`.*got undefined/],
    [{ shape: { type: 'cone', angle: 30 } }, /`shape.angle`.*radians/],
    [{ sheet: { columns: 2, rows: 2 } }, /no `texture`/],
    [{ texture: 'a', sheet: { columns: 0, rows: 2 } }, /`sheet.columns`/],
    [null, /Effect "fx" must be an object/],
  ])('name what is wrong with the effect %j', (fx, message) => {
    expect(() => particles.with({ fx })).toThrow(coded('BAD_VALUE', message));
  });

  it('refuse an unknown effect, a missing texture and bad values, and change nothing', async () => {
    const t = await start();
    const emitter = t.emit('fire');
    const burst = (...args) => t.api().burst(...args);
    const unknown = coded('UNKNOWN_LOOK', /no effect "smoke". Add it to `particles.with.*Known: "fire", "halo"/);
    expect(() => t.emit('smoke')).toThrow(unknown);
    expect(() => t.world.set(emitter, Emitter, { effect: 'smoke' })).toThrow(unknown);
    expect(() => burst('smoke', origin)).toThrow(unknown);
    expect(() => t.world.spawn(Emitter())).toThrow(coded('UNKNOWN_LOOK'));
    expect(() => t.emit('leaves')).toThrow(coded('UNKNOWN_ASSET', /"leaves" needs the texture "leaf".*"demo\/level"/));
    expect(() => t.world.set(emitter, Emitter, { rate: -1 })).toThrow(coded('BAD_VALUE', /Emitter's `rate`/));
    expect(() => burst('sparks', [0, 0, 0])).toThrow(coded('BAD_ARGUMENT', /point must be \{ x, y, z \}/));
    expect(() => burst('sparks', origin, { color: 'red' })).toThrow(coded('BAD_ARGUMENT', /no option `color`.*tint/));
    for (const options of [{ direction: { x: 1 } }, { to: { ...origin, z: NaN } }, { count: 2e6 }, { tint: -1 }]) {
      const message = new RegExp(`A burst's \`${Object.keys(options)[0]}\``);
      expect(() => burst('sparks', origin, options)).toThrow(coded('BAD_ARGUMENT', message));
    }
    expect([t.api().count(), t.world.query(Emitter)]).toEqual([0, [emitter]]);
  });
});
