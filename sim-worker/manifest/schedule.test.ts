import { Transform, Velocity } from 'triptych-engine/shared';
import { defineSim, Priority } from 'triptych-engine/sim';
import { describe, expect, it } from 'vitest';
import { coded, startSim } from '../../tooling/test-support/start-sim.ts';

function createLog() {
  const ran = [];
  const system = (name, options) => ({ name, run: () => void ran.push(name), ...options });
  return { ran, system };
}

describe('the schedule', () => {
  it('runs Systems by priority, then in the order of registration', async () => {
    const { ran, system } = createLog();
    const { step } = await startSim({
      systems: [
        system('e', { priority: 10 }),
        system('b'),
        system('a', { priority: -1 }),
        system('c', { priority: 0 }),
      ],
      setup: (sim) => sim.registerSystem('d', system('d').run, 2),
    });
    await step();
    expect(ran.join('')).toBe('abcde');
  });

  it('runs a System after the built-in one of its priority', async () => {
    const seen = [];
    const watch = (priority) => ({
      name: `at ${priority}`,
      priority,
      run: (world) => seen.push([world.time.tick, world.columns(Transform).x[1]]),
    });
    const priorities = [Priority.time - 1, Priority.time, Priority.movement - 1, Priority.movement];
    const { world, step } = await startSim({ systems: priorities.map(watch) });
    world.spawn(Transform, Velocity({ x: 60 }));
    await step();
    expect(seen).toEqual([
      [0, 0],
      [1, 0],
      [1, 0],
      [1, 1],
    ]);
  });

  it('keeps Systems, their actions and read sources to their scenes', async () => {
    const { ran, system } = createLog();
    const { engine, step } = await startSim({
      scenes: { 'demo/title': () => {}, 'demo/level-1': () => {} },
      systems: [system('all'), system('levels', { scenes: ['level'], actions: { jump: () => 'jumped' } })],
      readSources: { lives: { scenes: ['level'], read: () => 3 } },
    });
    await step();
    expect(ran.splice(0)).toEqual(['all']);
    await expect(engine.dispatch('jump')).rejects.toThrow(coded('UNKNOWN_ACTION'));
    expect(() => engine.read('lives')).toThrow(coded('UNKNOWN_READ_SOURCE'));
    await engine.scenes.load('demo/level-1');
    await step();
    expect([ran, await engine.dispatch('jump'), engine.read('lives')]).toEqual([['all', 'levels'], 'jumped', 3]);
  });

  it("leaves another game's Systems out", async () => {
    const { ran, system } = createLog();
    const sims = ['other', 'demo'].map((id) =>
      defineSim({ id, systems: [system(id)], scenes: { [`${id}/level`]() {} } }),
    );
    const { step } = await startSim({}, { sims });
    await step();
    expect(ran).toEqual(['demo']);
  });

  it('stops a System and its actions when its registration is undone, during start-up or later', async () => {
    const { ran, system } = createLog();
    let undo;
    const { engine, step } = await startSim({
      setup(sim) {
        sim.registerSystems([system('never'), system('once')])();
        undo = sim.registerSystem('once', system('once').run, 0, { actions: { poke() {} } });
      },
    });
    await step();
    undo();
    await step();
    expect(ran).toEqual(['once']);
    await expect(engine.dispatch('poke')).rejects.toThrow(coded('UNKNOWN_ACTION', /poke/));
  });

  it('refuses a System that is registered after start-up', async () => {
    let registrar;
    await startSim({ setup: (sim) => void (registrar = sim) });
    expect(() => registrar.registerSystem('late', () => {})).toThrow(coded('BAD_ARGUMENT', /late.*setup/));
  });

  const run = () => {};
  it.each([
    [
      'two Systems of one name',
      [
        { name: 'a', run },
        { name: 'a', run },
      ],
      coded('DUPLICATE_NAME', /"a"/),
    ],
    [
      'two owners of an action',
      ['a', 'b'].map((name) => ({ name, actions: { go: run } })),
      coded('DUPLICATE_NAME', /"go"/),
    ],
    ['a System with nothing to do', [{ name: 'a' }], coded('BAD_ARGUMENT', /"a".*run/)],
    ['a priority past publishing', [{ name: 'a', run, priority: Priority.publishing }], coded('BAD_ARGUMENT', /below/)],
    ['a priority that is no number', [{ name: 'a', run, priority: NaN }], coded('BAD_ARGUMENT', /NaN/)],
  ])('refuses %s', async (_, systems, error) => {
    await expect(startSim({ systems })).rejects.toThrow(error);
  });
});
