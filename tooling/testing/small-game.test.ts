import { defineGame } from 'triptych-engine';
import { defineComponent, defineResource, Mesh, Name, Transform, Trigger, Triggerable } from 'triptych-engine/shared';
import { defineSim } from 'triptych-engine/sim';
import { createTestEngine } from 'triptych-engine/testing';
import { expect, it, onTestFinished } from 'vitest';
import { createStore } from 'zustand/vanilla';

const Drift = defineComponent('Drift', { speed: 'f32' }, { defaults: { speed: 1 }, published: true });
const Progress = defineResource('Progress', { gateOpen: false, coins: 0 });

function drift(world, delta) {
  const { x } = world.columns(Transform);
  const { speed } = world.columns(Drift);
  for (const e of world.query(Transform, Drift)) x[e] += speed[e] * world.input.vector('move').y * delta;
}

const halt = ({ world }) => world.set(world.find('player'), Drift, { speed: 0 });

const sim = defineSim({
  id: 'demo',
  systems: [{ name: 'drift', priority: 0, run: drift, actions: { 'demo.halt': halt } }],
  readSources: { coins: (world) => world.resource(Progress).coins },
  scenes: {
    'demo/level'(world) {
      world.spawn(Name('player'), Transform({ x: 0 }), Drift({ speed: 20 }), Triggerable(), Mesh({ geometry: 'box' }));
      const gate = Trigger({ id: 'gate', type: 'proximity', shape: 'cylinder', radius: 5, once: true });
      world.spawn(Transform({ x: 25 }), gate);
    },
  },
  triggers: {
    gate: {
      condition: (_entity, _trigger, world) => !world.resource(Progress).gateOpen,
      action: (_entity, _trigger, world) => world.dispatch('demo.startRace', { course: 'marsh' }, { wait: true }),
    },
  },
  modes: { racing: { onEnter: (world, { fee }) => void (world.resource(Progress).coins -= fee) } },
});

const game = defineGame(() => {
  const progress = createStore(() => ({ won: false }));
  const startRace = ({ payload, engine }) =>
    engine.modes.push('racing', { ...payload, fee: 3, onComplete: () => progress.setState({ won: true }) });
  const move = { keyboard: ['W', 'A', 'S', 'D'], gamepad: 'leftStick' };
  return {
    id: 'demo',
    scenes: [{ id: 'demo/level', defaultMode: 'explore' }],
    modes: [
      { id: 'explore', systems: ['drift'], inputMap: { move } },
      { id: 'racing', inputMap: { move }, onExit: ({ onComplete }) => onComplete() },
    ],
    managers: [{ name: 'RaceManager', actions: { 'demo.startRace': startRace } }],
    stores: { progress },
    projections: [
      { name: 'gate', store: progress, sync: (state, world) => world.setResource(Progress, { gateOpen: state.won }) },
    ],
  };
});

it.each([0, 5])('a small game plays through all five roles, with messages %i ticks late', async (messageDelay) => {
  const t = await createTestEngine({ games: [game], sims: [sim], initialScene: 'demo/level', seed: 1, messageDelay });
  onTestFinished(() => t.engine.dispose());
  const x = () => t.world.get(t.world.find('player'), Transform).x;

  t.input.press('KeyW');
  await t.stepUntil(() => t.engine.read('coins') === -3);
  await t.step(10);
  expect(t.engine.modes.current.props.course).toBe('marsh');
  expect(x()).toBeCloseTo(20, 0);

  t.engine.modes.pop();
  await t.stepUntil(() => x() > 22);
  await t.stepUntil(t.engine.dispatch('demo.halt'));
  expect(t.engine.world.get(t.engine.world.find('player'), Drift).speed).toBe(0);

  await t.stepUntil(t.engine.scenes.load('demo/level'));
  await t.stepUntil(() => x() > 30);
  expect(t.world.mode).toBe('explore');
});
