import { defineGame } from 'triptych-engine';
import {
  Camera,
  defineComponent,
  defineResource,
  FollowCamera,
  Hidden,
  Mesh,
  Name,
  Parent,
  Transform,
  Trigger,
  Triggerable,
  Velocity,
} from 'triptych-engine/shared';
import { defineSim, Priority } from 'triptych-engine/sim';
import { createStore } from 'zustand/vanilla';

export const Pet = defineComponent(
  'Pet',
  { hunger: 'f32', age: 'u16', friend: 'ref', word: 'string', spot: 'vec3', mood: ['calm', 'cross'] },
  { published: true },
);
const Ledger = defineResource('Ledger', { scores: {}, friends: new Map(), last: 0, sum: 0 }, { published: true });

/**
 * A game that does a little of everything, as its world's random numbers decide. `churn` is how many things happen in
 * a tick, and `calls` gets every trigger call. What each call reads is added to the state, so that it counts too.
 *
 * The fixtures of the save and replay formats are of this game, so its rules must stay as they are.
 */
export function createRandomGame({ churn = 3, capacity = 40, cooldown = 0.2, calls = [] } = {}) {
  const pick = (world, list) => list[Math.floor(world.random() * list.length)];
  const spread = (world, width) => (world.random() - 0.5) * width;
  const place = (world) => ({ x: spread(world, 8), z: spread(world, 8) });
  const anyone = (world) => pick(world, world.query(Pet));

  function spawn(world) {
    if (world.query(Transform).length >= capacity - 2) return;
    const pet = Pet({ word: `word ${Math.floor(world.random() * 1e4)}`, friend: anyone(world) ?? null });
    const entity = world.spawn(Transform(place(world)), Velocity({ x: spread(world, 30), z: spread(world, 4) }), pet);
    if (world.random() < 0.3) world.remove(entity, Velocity);
    if (world.random() < 0.5) world.add(entity, Mesh({ geometry: pick(world, ['box', 'sphere']) }));
    if (world.random() < 0.6) world.add(entity, Triggerable({ radius: pick(world, [0, 0.5]) }));
    if (world.random() > 0.4) return;
    const type = pick(world, ['proximity', 'collision', 'interaction', 'timed']);
    const [id, shape] = [pick(world, ['watch', 'eat']), pick(world, ['sphere', 'box', 'cylinder'])];
    const timing = { cooldown: pick(world, [0, cooldown]), delay: 0.05, interval: 0.1, once: world.random() < 0.1 };
    world.add(entity, Trigger({ id, type, shape, radius: 2, size: [0.1, 4, 6], ...timing }));
  }

  const deeds = [
    (world, one) => world.despawn(one),
    (world, one) => world.teleport(one, place(world)),
    (world, one) => (world.has(one, Hidden) ? world.remove(one, Hidden) : world.add(one, Hidden())),
    (world, one) => world.set(one, Pet, { mood: 'cross', spot: [1, world.random(), 3], word: `${world.ref(one)}` }),
    (world, one) => world.has(one, Trigger) && world.set(one, Trigger, { enabled: world.random() < 0.7 }),
    (world, one, other) => other < one && world.add(one, Parent(other)),
    (world, one) => world.has(one, Parent) && (world.columns(Parent).entity[one] = world.ref(world.find('player'))),
    (world, one) => world.set(world.find('eye'), FollowCamera, { target: one }),
    (world, one, other) => {
      const ledger = world.resource(Ledger);
      ledger.scores[world.ref(one)] = (ledger.scores[world.ref(one)] ?? 0) + 1;
      ledger.friends.set(world.ref(one), world.ref(other));
      ledger.sum += (world.resolve(ledger.last) ?? 0) + (world.resolve(world.get(one, Pet).friend) ?? 0);
      ledger.sum += world.resolve(Number(world.get(one, Pet).word) || 0) ?? 0;
      ledger.last = world.ref(other);
    },
  ];

  function stir(world) {
    for (let left = churn; left > 0; left--) {
      const [one, other] = [anyone(world), anyone(world)];
      if (!one || world.random() < 0.35) spawn(world);
      else pick(world, deeds)(world, one, other);
    }
  }

  function steer(world) {
    const { input } = world;
    world.columns(Transform).x[world.find('player')] += input.vector('move').x * 0.3;
    world.resource(Ledger).sum += +input.justPressed('interact') + 2 * +input.justReleased('interact');
  }

  const note = (hook) => (entity, trigger, world) => {
    const hunger = world.has(entity, Name) ? 0 : world.get(entity, Pet).hunger;
    calls.push([world.time.tick, hook, entity, trigger, world.isAlive(entity), hunger, world.worldPosition(entity).x]);
  };
  const watch = { onEnter: note('enter'), onExit: note('exit'), action: note('action') };

  const sim = defineSim({
    id: 'demo',
    scenes: {
      'demo/level'(world) {
        const player = world.spawn(Name('player'), Transform(), Triggerable());
        world.spawn(Name('eye'), Transform(), Camera(), FollowCamera({ target: player }));
      },
    },
    systems: [
      { name: 'stir', run: stir, actions: { 'demo.spawn': ({ world }) => spawn(world) } },
      { name: 'steer', run: steer },
      { name: 'starve', run: (world) => world.query(Pet).forEach((e) => (world.columns(Pet).hunger[e] += 0.1)) },
      { name: 'stirLate', priority: Priority.cameras + 1, run: stir },
      {
        name: 'shake',
        priority: Priority.cameras + 2,
        run: (world) => world.setEuler(world.find('eye'), world.random(), 0),
      },
    ],
    triggers: {
      watch,
      eat: {
        ...watch,
        action(entity, trigger, world) {
          watch.action(entity, trigger, world);
          if (!world.has(entity, Pet) || world.random() > 0.2) return;
          world.dispatch('demo.eaten', world.ref(trigger), { wait: world.random() < 0.5 });
          world.despawn(entity);
        },
      },
    },
    modes: { rest: { onEnter: (world) => spawn(world) } },
  });

  const game = defineGame(() => {
    const tally = createStore(() => ({ eaten: 0, by: 0 }));
    const inputMap = { move: { keyboard: ['W', 'A', 'S', 'D'] }, interact: { keyboard: 'E' } };
    const eaten = ({ payload }) => tally.setState(({ eaten: before }) => ({ eaten: before + 1, by: payload }));
    return {
      id: 'demo',
      scenes: [{ id: 'demo/level', capacity, defaultMode: 'roam' }],
      modes: [
        { id: 'roam', systems: ['starve'], inputMap },
        { id: 'rest', inputMap },
      ],
      stores: { tally },
      managers: [{ name: 'Tally', actions: { 'demo.eaten': eaten } }],
    };
  });

  return { games: [game], sims: [sim], initialScene: 'demo/level' };
}

/** What a player may do between two ticks. */
export const moves = {
  nothing() {},
  press: (t) => t.input.press('D'),
  release: (t) => t.input.release('D'),
  tap: (t) => (t.input.press('E'), t.input.release('E')),
  spawn: (t) => t.engine.dispatch('demo.spawn'),
  mode: (t) => t.engine.modes.pop() || t.engine.modes.push('rest', { since: 'now' }),
  mark: (t) => t.engine.time.mark('lap'),
  slow: (t) => (t.engine.time.scale = t.engine.time.scale === 1 ? 0.5 : 1),
  pause: async (t) => (t.engine.pause(), await t.step(), t.engine.play()),
};

/** Makes each move, with so many ticks after it. */
export async function playMoves(t, script) {
  for (const [move, ticks] of script) {
    await moves[move](t);
    await t.step(ticks);
  }
}
