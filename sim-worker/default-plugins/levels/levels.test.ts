import fc from 'fast-check';
import { KHRLightsPunctual } from '@gltf-transform/extensions';
import { Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { defineGame } from 'triptych-engine';
import {
  Animator,
  Camera,
  Hidden,
  Light,
  Mesh,
  Model,
  ModelNode,
  Name,
  Parent,
  Pickable,
  Tint,
  Transform,
  Trigger,
  Triggerable,
  Velocity,
} from 'triptych-engine/shared';
import { defineSim, defineSimPlugin, modelTriangles, Priority } from 'triptych-engine/sim';
import { loadReplay } from 'triptych-engine/testing';
import { describe, expect, it, vi } from 'vitest';
import { courtyard, sheared, town } from '../../../e2e/support/models/levels.ts';
import { createModelFolder } from '../../../e2e/support/models/model-folder.ts';
import { gpuInstancing } from '../../../e2e/support/models/samples.ts';
import { reloadSim } from '../../../main-thread/snapshots/recovery/reload-sim.ts';
import { propertyRuns } from '../../../tooling/test-support/property-runs.ts';
import { coded, startSim, transports } from '../../../tooling/test-support/start-sim.ts';

function lamps(b) {
  const light = b.document.createExtension(KHRLightsPunctual).createLight().setType('point');
  for (let i = 0; i < 40; i++) b.node().setExtension('KHR_lights_punctual', light);
}

const { assetBase, write } = await createModelFolder({
  'yard.glb': [courtyard],
  'detailed.glb': [(b) => courtyard(b, { detail: 100 })],
  'sheared.glb': [sheared],
  'copies.glb': [gpuInstancing],
  'lamps.glb': [lamps],
  'town.glb': [(b) => town(b, 120, 3)],
});

async function start(file = 'yard.glb', manifest = {}, { capacity = 256, rewind = false, ...options } = {}) {
  const games = [defineGame({ id: 'demo', scenes: [{ id: 'demo/level', capacity, rewind, assets: { yard: file } }] })];
  const t = await startSim(manifest, { games, assetBase, tickRate: 8, ...options });
  return Object.assign(t, {
    named: (name) => t.world.find(name),
    at: (name) => Object.values(t.world.worldPosition(t.world.find(name))),
    drawn: (name) => t.picture().meshes.get(t.world.ref(t.world.find(name))),
  });
}

const spawning = { scenes: { 'demo/level': (world) => void world.add(world.spawnModel('yard'), Name('root')) } };
const near = (numbers) => numbers.map((number) => expect.closeTo(number, 4));

describe('spawnModel', () => {
  it('makes a named entity of each node, and tells of each once all are there', async () => {
    const { world, named, at } = await start();
    const told = [];
    const root = world.spawnModel('yard', { onNode: (e, node) => told.push({ e, ...node, eye: named('Eye') }) });

    expect(told.map(({ name }) => name).join()).toBe(
      'Floor,Crates,Crate -2,Crate 0,Crate 2,Hinge,Door,Start,Sun,Lamp,Eye',
    );
    expect(told[2]).toEqual({
      e: named('Crate -2'),
      name: 'Crate -2',
      extras: { loot: [-2] },
      hasMesh: true,
      eye: named('Eye'),
    });
    expect(told[1]).toMatchObject({ extras: {}, hasMesh: false });
    expect(world.get(named('Door'), Parent).entity).toBe(world.ref(named('Hinge')));
    expect(world.get(named('Hinge'), Parent).entity).toBe(world.ref(root));
    expect(at('Crate 2')).toEqual([5, 0.5, 2]);
  });

  it('draws the nodes that share a mesh as one batch, also across copies of the model', async () => {
    const t = await start('yard.glb', spawning);
    t.world.spawnModel('yard');
    await t.step();
    const { batches, meshes } = t.picture();
    expect(batches.map(({ geometry }) => geometry).toSorted()).toEqual([
      'yard#',
      'yard#Crate',
      'yard#Ground',
      'yard#Plank',
    ]);
    expect([...meshes.values()].filter(({ geometry }) => geometry === 'yard#Crate')).toHaveLength(6);
  });

  it("gives lights and cameras their components, and leaves the view to the game's own camera", async () => {
    const t = await start('yard.glb', spawning);
    const { world, named } = t;
    expect(world.get(named('Lamp'), Light)).toMatchObject({ type: 'spot', color: 0xff8000, range: 9, penumbra: 0.75 });
    expect(world.get(named('Sun'), Light)).toMatchObject({ type: 'directional', intensity: 1 });
    expect(world.get(named('Eye'), Camera)).toMatchObject({ fov: 45, near: 0.5, far: 80 });
    // The sun points straight down, wherever it stands.
    expect(t.picture().lights[0].current.slice(0, 3)).toEqual(near([0, 1, 0]));
    expect(t.picture().camera.ref).toBe(world.ref(named('Eye')));

    const own = world.spawn(Transform(), Camera());
    await t.step();
    expect(t.picture().camera.ref).toBe(world.ref(own));
  });

  it('makes an entity of each instanced copy', async () => {
    const { world } = await start('copies.glb');
    const copies = [];
    world.spawnModel('yard', { onNode: (e, { hasMesh }) => hasMesh && copies.push(world.get(e, Transform)) });
    expect(copies).toMatchObject([{ x: -1, sy: 2 }, { y: 1 }, { x: 1, sx: 1.5 }]);
  });

  it('puts each vertex where the file has it, under uneven scales and mirrors', async () => {
    const reader = defineSimPlugin({ name: 'reader', needsTriangles: true, create: ({ model }) => ({ api: model }) });
    const t = await start('sheared.glb', { ...spawning, plugins: [reader] });
    const model = t.world.use(reader)('yard');
    const drawn = t.world.query(ModelNode).flatMap((e) => {
      const pose = t.picture().meshes.get(t.world.ref(e)).current;
      const parts = [
        new Vector3().fromArray(pose),
        new Quaternion().fromArray(pose, 3),
        new Vector3().fromArray(pose, 7),
      ];
      const { positions } = modelTriangles(model, t.world.get(e, ModelNode).mesh);
      const vertexAt = (_, i) =>
        new Vector3().fromArray(positions, i * 3).applyMatrix4(new Matrix4().compose(...parts));
      return Array.from({ length: positions.length / 3 }, vertexAt).flatMap((vertex) => vertex.toArray());
    });
    expect(model.meshes.filter(({ shear }) => shear)).toHaveLength(3);
    expect(drawn).toEqual(near([...modelTriangles(model).positions]));
  });

  it('lets a node be hidden, picked, tinted, given another look and despawned', async () => {
    const t = await start('yard.glb', spawning);
    const { world, named, drawn } = t;
    world.add(named('Hinge'), Hidden());
    world.add(named('Crates'), Pickable({ action: 'open' }));
    world.add(named('Crate 0'), Tint(0xff0000));
    world.add(named('Floor'), Mesh({ geometry: 'sphere' }));
    world.add(named('Start'), Model('yard'));
    world.despawn(named('Crate 2'));
    await t.step();
    expect(drawn('Door')).toBeUndefined();
    expect(drawn('Crate 0')).toMatchObject({ pickable: true, tint: 0xff0000 });
    expect([drawn('Floor').geometry, drawn('Start').geometry]).toEqual(['sphere', 'yard']);
    expect(t.picture().meshes.size).toBe(5);
  });

  it('lets a node be a trigger', async () => {
    const action = vi.fn();
    const t = await start('yard.glb', { ...spawning, triggers: { start: { action } } });
    t.world.add(t.named('Start'), Trigger({ id: 'start' }));
    t.world.spawn(Transform({ z: 9 }), Triggerable());
    await t.step();
    expect(action).not.toHaveBeenCalled();
    t.world.teleport(t.named('root'), { z: 5 });
    await t.step();
    expect(action).toHaveBeenCalledOnce();
  });

  it('skips the nodes that `onNode` has despawned', async () => {
    const { world } = await start();
    const told = [];
    world.spawnModel('yard', { onNode: (e, { name }) => (name === 'Crates' ? world.despawn(e) : told.push(name)) });
    expect(told.filter((name) => name.startsWith('Crate'))).toEqual([]);
    expect(told).toContain('Door');
  });

  it('names the cause and leaves nothing when it fails', async () => {
    const { world } = await start('lamps.glb', { models: { ruin: { asset: 'yarn' } } }, { capacity: 100 });
    expect(() => world.spawnModel('ruin')).toThrow(coded('UNKNOWN_ASSET', /"yarn".*yard/));
    expect(() => world.spawnModel('yard', () => {})).toThrow(coded('BAD_ARGUMENT', /must be an object/));
    expect(() => world.spawnModel('yarn')).toThrow(coded('UNKNOWN_ASSET', /"yarn".*yard/));
    expect(() => world.spawnModel('yard', { onnode() {} })).toThrow(coded('BAD_VALUE', /onnode/));
    expect(() => world.spawnModel('yard')).toThrow(coded('LIMIT_EXCEEDED', /32 lights/));
    expect(world.query(Transform)).toEqual([]);
    world.spawnModel('yard', { onNode: (e) => world.remove(e, Light) });
    expect(world.query(ModelNode)).toHaveLength(40);

    const small = await start('yard.glb', {}, { capacity: 11 });
    expect(() => small.world.spawnModel('yard')).toThrow(coded('WORLD_FULL', /12 entities.*capacity/));
  });

  it('refuses a mesh that the file lacks, and lists those that it has', async () => {
    const { world, named } = await start('yard.glb', spawning);
    const set = (mesh) => () => world.set(named('Door'), ModelNode, { mesh });
    expect(set('Roof')).toThrow(coded('UNKNOWN_LOOK', /"Roof".*Crate, Ground, Plank/));
    expect(set('Crate')).not.toThrow();
  });
});

describe('a world with a level', () => {
  it('has saves of one size whatever the size of its meshes', async () => {
    const [small, large] = [await start('yard.glb', spawning), await start('detailed.glb', spawning)];
    expect((await large.engine.snapshot()).length).toBe((await small.engine.snapshot()).length);
  });

  it.each(transports)('is restored and hot-reloaded as it was left, over the %s transport', async (transport) => {
    const t = await start('yard.glb', spawning, { transport });
    t.world.despawn(t.named('Crate 0'));
    t.world.set(t.named('Crates'), Transform, { y: 3 });
    await t.step();
    await t.engine.restore(await t.engine.snapshot());
    await reloadSim(t.parts);
    t.world.columns(Transform).x[t.named('Crates')] = 7;
    await t.step();
    expect(t.named('Crate 0')).toBeUndefined();
    expect(t.drawn('Crate 2')).toMatchObject({ geometry: 'yard#Crate', current: [7, 3.5, 2, 0, 0, 0, 1, 1, 1, 1] });
  });

  it('refuses a save that names a mesh which the file no longer has', async () => {
    await write({ 'edited.glb': [courtyard] });
    const save = await (await start('edited.glb', spawning)).engine.snapshot();
    await write({ 'edited.glb': [courtyard, (document) => void document.getRoot().listMeshes()[1].setName('Barrel')] });
    const t = await start('edited.glb', spawning);
    await expect(t.engine.restore(save)).rejects.toThrow(/no mesh "Crate".*Barrel/);
  });

  it('plays its replay in Node', async () => {
    const t = await start('yard.glb', spawning);
    const recording = t.engine.record();
    await t.step(2);
    await t.engine.scenes.load('demo/level', { forceReload: true });
    await t.step(2);
    const replay = await loadReplay(await recording.stop(), [defineSim({ id: 'demo', ...spawning })], { assetBase });
    expect(replay.play().divergence).toBeUndefined();
    expect(replay.errors).toEqual([]);
    expect(replay.world.find('Door')).toBeDefined();
  });

  it('plays a replay that rewinds to before the level was spawned', async () => {
    const manifest = {
      scenes: { 'demo/level'() {} },
      systems: [{ name: 'late', run: (world) => world.time.tick === 6 && world.spawnModel('yard') }],
    };
    const t = await start('yard.glb', manifest, { rewind: true });
    const recording = t.engine.record();
    await t.step(8);
    expect(t.named('Door')).toBeDefined();
    await t.stepUntil(t.engine.rewind(0.75));
    expect(t.named('Door')).toBeUndefined();
    const replay = await loadReplay(await recording.stop(), [defineSim({ id: 'demo', ...manifest })], { assetBase });
    expect(replay.play().divergence).toBeUndefined();
  });

  it('holds one node where a layer left it while another moves, and plays clips only on the root', async () => {
    const t = await start('yard.glb', spawning);
    t.world.blend(t.named('root'), { Raise: 1 }, { layer: 1, loop: false });
    await t.step(12);
    t.world.blend(t.named('root'), { Open: 1 }, { layer: 2, loop: false });
    await t.step(12);
    expect(t.at('Door')).toEqual(near([-5, 5, -1]));
    expect(() => t.world.play(t.named('Door'), 'Open')).toThrow(coded('MISSING_COMPONENT', /on the root/));
  });
});

describe('nodes, which cost nothing while they are still', () => {
  const edits = {
    set: (world, e, value) => world.set(e, Transform, { y: value, sx: value }),
    teleport: (world, e, value) => world.teleport(e, { z: value }),
    turn: (world, e, value) => world.setEuler(e, 0, value),
    writeX: (world, e, value) => (world.columns(Transform).x[e] = value),
    writeScale: (world, e, value) => (world.columns(Transform).sz[e] = value),
    writeRotation(world, e, value) {
      const { qx, qy, qz, qw } = world.columns(Transform);
      [qx[e], qy[e], qz[e], qw[e]] = new Quaternion().setFromEuler(new Euler(value)).toArray();
    },
    peek(world, e, value) {
      const { x } = world.columns(Transform);
      const old = x[e];
      x[e] = value;
      world.worldPosition(e);
      x[e] = old;
    },
    drift: (world, e, value) => world.add(e, Velocity({ x: value })),
    adopt: (world, e, _, other) => other < e && world.add(e, Parent(other)),
    release: (world, e) => world.remove(e, Parent),
    hide: (world, e) => (world.has(e, Hidden) ? world.remove(e, Hidden) : world.add(e, Hidden())),
    rename: (world, e, value) => world.add(e, Name(`${value}`)),
    grow: (world, e, value) => world.spawn(Name('leaf'), Transform({ x: value }), Parent(e), Mesh()),
    despawn: (world, e) => e > 3 && world.despawn(e),
  };
  // The first few entities are the root, a street and its first props, so they are chosen often.
  const place = fc.oneof(fc.nat(3), fc.nat(130));
  const edit = fc.tuple(
    fc.constantFrom(...Object.keys(edits)),
    place,
    fc.integer({ min: -3, max: 3 }),
    place,
    fc.boolean(),
  );

  /** All that is published after each tick of a story. As `plain` entities, the nodes are composed on every tick. */
  async function play(story, { plain, webAssembly }) {
    function spawn(world) {
      world.spawnModel('yard', { onNode: (e, { hasMesh }) => hasMesh && world.add(e, Mesh()) });
      if (plain) for (const e of world.query(ModelNode)) world.remove(e, ModelNode);
    }
    const editsWhen = (late) => (world) => {
      for (const [name, one, value, other, isLate] of story[world.time.tick - 1] ?? []) {
        const all = world.query(Transform);
        const [e, second] = [one, other].map((index) => all[index % all.length]);
        if (isLate === late && (name !== 'adopt' || !world.has(second, Parent))) edits[name](world, e, value, second);
      }
    };
    const systems = [
      { name: 'early', run: editsWhen(false) },
      { name: 'late', priority: Priority.cameras, run: editsWhen(true) },
    ];
    const t = await start('town.glb', { scenes: { 'demo/level': spawn }, systems }, { webAssembly });
    const seen = [];
    for (let tick = 0; tick < story.length + 2; tick++) {
      await t.step();
      const main = t.engine.world;
      const onMain = main.query(Name).map((ref) => [ref, main.get(ref, Name), main.get(ref, Transform)]);
      const inSim = t.world.query(Name).map((e) => [t.world.ref(e), t.world.get(e, Name), t.world.get(e, Transform)]);
      expect(JSON.stringify(onMain)).toBe(JSON.stringify(inSim));
      seen.push(JSON.stringify([...t.picture().meshes].toSorted(([a], [b]) => a - b)));
    }
    t.engine.dispose();
    return seen;
  }

  it('are drawn and shown to main just as other children are, however they are changed', async () => {
    const stories = fc.array(fc.array(edit, { maxLength: 3 }), { minLength: 8, maxLength: 12 });
    await fc.assert(
      fc.asyncProperty(stories, fc.boolean(), async (story, webAssembly) => {
        expect(await play(story, { plain: false, webAssembly })).toEqual(
          await play(story, { plain: true, webAssembly }),
        );
      }),
      propertyRuns(3, 15),
    );
  });
});

describe("a spawned model's clips", () => {
  it('move its nodes and their children, and leave alone what they do not animate', async () => {
    const t = await start('yard.glb', spawning);
    t.world.set(t.named('Door'), Transform, { y: 2 });
    t.world.play(t.named('root'), 'Open', { loop: false });
    await t.step(4);
    expect(t.at('Door')).toEqual(near([-5 + Math.SQRT1_2, 2, -Math.SQRT1_2]));
    expect(t.drawn('Door').current.slice(0, 3)).toEqual(t.at('Door'));

    t.world.remove(t.named('root'), Animator);
    await t.step();
    expect(t.at('Door')).toEqual([-4, 2, 0]);
  });

  it('play apart in each copy, and go on exactly from a save', async () => {
    const t = await start('yard.glb', spawning);
    t.world.play(t.world.spawnModel('yard'), 'Raise', { speed: 0.5 });
    t.world.play(t.named('root'), 'Raise');
    await t.step(2);
    const save = await t.engine.snapshot();
    await t.engine.restore(save);
    await t.step(2);
    const doors = t.world.query(Name).filter((e) => t.world.get(e, Name).value === 'Door');
    expect(doors.map((e) => t.world.worldPosition(e).y)).toEqual([3, 2]);
  });
});
