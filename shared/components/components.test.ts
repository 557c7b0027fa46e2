import { defineComponent, defineResource, Name, Transform } from 'triptych-engine/shared';
import { describe, expect, it } from 'vitest';
import { coded, startSim, transports } from '../../tooling/test-support/start-sim.ts';

/** For each type: what it starts as, a value at its edge, and values that it refuses. */
const types = {
  f32: [0, -Infinity, [NaN, '1', null]],
  f64: [0, 0.1, [NaN, 1n]],
  i8: [0, -128, [-129, 128, 0.5]],
  u8: [0, 255, [-1, 256]],
  i16: [0, -32_768, [32_768]],
  u16: [0, 65_535, [65_536]],
  i32: [0, -(2 ** 31), [2 ** 31, Infinity]],
  u32: [0, 2 ** 32 - 1, [-1, 2 ** 32]],
  bool: [false, true, [1, 'true']],
  ref: [null, null, [-1, 1.5, 'player']],
  string: ['', '<b>é🙂\ud800\n', [1, null, 'x'.repeat(16_385)]],
  vec2: [
    [0, 0],
    [1, 2],
    [[1], [1, NaN]],
  ],
  vec3: [
    [0, 0, 0],
    [1, 2, 3],
    [{ x: 1, y: 2, z: 3 }, new Array(3), Object.create(null)],
  ],
  vec4: [[0, 0, 0, 0], [1, 2, 3, 4], [[1, 2, 3, 4, 5]]],
  choice: ['idle', 'run', ['fly', 1]],
};
const each = (pick) => Object.fromEntries(Object.entries(types).map(([name, row]) => [name, pick(row, name)]));
const schema = each((_, name) => (name === 'choice' ? ['idle', 'walk', 'run'] : name));
const zeros = each(([zero]) => zero);
const edges = each(([, edge]) => edge);
const Everything = defineComponent('Everything', schema, { published: true });

describe('a component', () => {
  it.each(transports)('holds every type of field, in the sim and on main, on %s', async (transport) => {
    const { engine, world, step } = await startSim({}, { transport });
    const first = world.spawn(Everything);
    const values = { ...edges, ref: world.ref(first) };
    const entities = [first, world.spawn(Everything(values)), world.spawn(Everything())];
    await step();
    expect(entities.map((e) => world.get(e, Everything))).toEqual([zeros, values, zeros]);
    expect(entities.map((e) => engine.world.get(world.ref(e), Everything))).toEqual([zeros, values, zeros]);
    expect(engine.world.get(await engine.world.spawn(Everything(values)), Everything)).toEqual(values);
  });

  it('shows Systems a typed array for each field but its strings', async () => {
    const { world } = await startSim();
    const e = world.spawn(Everything(edges));
    const { vec3, bool, choice, f32, string } = world.columns(Everything);
    expect([vec3[e * 3 + 2], bool[e], choice[e], string]).toEqual([3, 1, 2, undefined]);
    f32[e] = 0.1;
    expect(world.get(e, Everything).f32).toBe(Math.fround(0.1));
  });

  it('writes its defaults on add, also over old values, while set leaves the other fields', async () => {
    const Loud = defineComponent('Loud', schema, { defaults: edges });
    const { world } = await startSim();
    const e = world.spawn(Loud({ i8: 1, u8: undefined }));
    world.set(e, Loud, { string: 'b', i8: undefined });
    expect(world.get(e, Loud)).toEqual({ ...edges, i8: 1, string: 'b' });
    world.add(e, Loud({ bool: false }));
    expect(world.get(e, Loud)).toEqual({ ...edges, bool: false });
  });

  it('takes its only field bare', async () => {
    const Spot = defineComponent('Spot', { at: 'vec2' });
    const { world } = await startSim();
    const e = world.spawn(Name('ada'), Spot([1, 2]));
    expect([world.get(e, Name), world.get(e, Spot)]).toEqual([{ value: 'ada' }, { at: [1, 2] }]);
  });

  it('may have fields with names that objects and bitecs use themselves', async () => {
    const Odd = defineComponent('Odd', { component: 'u8', toString: 'u8', length: 'u8' });
    const { world } = await startSim();
    const e = world.spawn(Odd({ component: 1 }));
    expect(world.query(Odd)).toEqual([e]);
    expect(Odd.spec.defaults).toEqual({ component: 0, toString: 0, length: 0 });
  });

  it.each(Object.keys(types))('refuses what does not fit a field of type %s, by name', async (field) => {
    const { engine, world } = await startSim();
    const e = world.spawn(Everything);
    const refusal = coded('BAD_VALUE', new RegExp(`Everything.${field} must be`));
    for (const bad of types[field][2]) {
      expect(() => Everything({ [field]: bad })).toThrow(refusal);
      expect(() => world.set(e, Everything, { u8: 1, [field]: bad })).toThrow(refusal);
      expect(() => engine.world.set(world.ref(e), Everything, { [field]: bad })).toThrow(refusal);
      expect(() => defineComponent('Everything', schema, { defaults: { [field]: bad } })).toThrow(refusal);
    }
    expect(world.get(e, Everything)).toEqual(zeros);
  });

  it('lists its fields when given one that it lacks', () => {
    expect(() => Transform({ w: 1 })).toThrow(coded('BAD_VALUE', /no field "w".*qw, qx/));
    expect(() => Transform(1)).toThrow(coded('BAD_VALUE', /takes an object/));
  });

  it('needs a name and known types', () => {
    expect(() => defineComponent({ x: 'f32' })).toThrow(coded('BAD_ARGUMENT', /name/));
    for (const type of ['float', 'toString', [], Array.from({ length: 257 }, (_, i) => `${i}`)]) {
      expect(() => defineComponent('Bad', { x: type })).toThrow(coded('BAD_ARGUMENT', /Bad\.x/));
    }
  });

  it('shares its name only with an equal definition', async () => {
    const { world } = await startSim();
    const e = world.spawn(defineComponent('Twin', { a: 'u8' })(3));
    expect(world.get(e, defineComponent('Twin', { a: 'u8' }))).toEqual({ a: 3 });
    expect(() => world.spawn(defineComponent('Twin', { a: 'f32' }))).toThrow(coded('DUPLICATE_NAME', /Twin/));
  });

  it.each([
    ['shared', SharedArrayBuffer],
    ['transfer', ArrayBuffer],
  ])('keeps its columns in the memory that suits the %s transport', async (transport, memory) => {
    const { world } = await startSim({}, { transport });
    expect(world.columns(Transform).x.buffer).toBeInstanceOf(memory);
  });
});

describe('a resource', () => {
  const Bag = defineResource('Bag', { items: [], coins: 0 }, { published: true });

  it('starts afresh in each world, and main reads what changes in place', async () => {
    const t = await startSim();
    t.world.resource(Bag).items.push('key');
    await t.step();
    t.world.resource(Bag).items.push('map');
    t.engine.world.setResource(Bag, { coins: 2 });
    await t.step();
    expect(t.engine.world.resource(Bag)).toEqual({ items: ['key', 'map'], coins: 2 });
    await t.engine.scenes.load('demo/level');
    expect(t.world.resource(Bag)).toEqual({ items: [], coins: 0 });
  });

  it('must be a record of plain data', () => {
    expect(() => defineResource('Bad', [1])).toThrow(coded('BAD_ARGUMENT', /Bad/));
    expect(() => defineResource('Bad', { run() {} })).toThrow(coded('NOT_CLONEABLE', /Bad/));
  });

  it('refuses a field that it lacks, and changes nothing', async () => {
    const { engine, world, step } = await startSim();
    engine.world.setResource(Bag, { coins: 1, gems: 1 });
    await expect(step()).rejects.toThrow(coded('BAD_VALUE', /Bag has no field "gems"/));
    expect(world.resource(Bag).coins).toBe(0);
  });

  it('shares its name only with an equal definition', async () => {
    const { world } = await startSim();
    expect(world.resource(defineResource('Twin', { a: 1 }))).toBe(world.resource(defineResource('Twin', { a: 1 })));
    expect(() => world.resource(defineResource('Twin', { b: 1 }))).toThrow(coded('DUPLICATE_NAME', /Twin/));
  });
});
