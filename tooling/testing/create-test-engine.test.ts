import { defineGame } from 'triptych-engine';
import { defineResource, Mesh, Name, Transform, Velocity } from 'triptych-engine/shared';
import { defineSim } from 'triptych-engine/sim';
import { createTestEngine } from 'triptych-engine/testing';
import { describe, expect, it } from 'vitest';
import { collectGarbage } from '../test-support/collect-garbage.ts';

const Purse = defineResource('Purse', { coins: 0 });

const sim = defineSim({
  id: 'demo',
  systems: [
    { name: 'purse', actions: { earn: ({ world, payload }) => (world.resource(Purse).coins += payload) } },
    {
      name: 'fragile',
      run(world) {
        if (world.resource(Purse).coins < 0) throw new Error('in debt');
      },
    },
  ],
  readSources: { coins: (world) => world.resource(Purse).coins },
  scenes: { 'demo/level': (world) => world.spawn(Name('player'), Transform(), Velocity({ x: 2 }), Mesh()) },
});
const game = defineGame({ id: 'demo', scenes: [{ id: 'demo/level' }] });

describe.each(['shared', 'transfer'])('a test engine on the %s transport', (transport) => {
  const start = (options) =>
    createTestEngine({ games: [game], sims: [sim], initialScene: 'demo/level', transport, ...options });

  it('runs exactly the ticks that it is told to', async () => {
    const { engine, world, step } = await start();
    await step(90);
    expect(world.time.tick).toBe(90);
    expect(engine.time.elapsed).toBeCloseTo(1.5);
    expect(engine.world.get(engine.world.find('player'), Transform).x).toBeCloseTo(3);
  });

  it('answers a dispatch with no step', async () => {
    const { engine, world } = await start();
    expect(await engine.dispatch('earn', 5)).toBe(5);
    expect(engine.read('coins')).toBe(5);
    expect(world.time.tick).toBe(0);
  });

  it('holds each message back by the delay', async () => {
    const { engine, world, step } = await start({ messageDelay: 3 });
    let answer;
    void engine.dispatch('earn', 5).then((coins) => (answer = coins));
    await step(2);
    expect(world.resource(Purse).coins).toBe(0);
    await step(1);
    expect(world.resource(Purse).coins).toBe(5);
    await step(2);
    expect(answer).toBeUndefined();
    await step(7);
    expect(answer).toBe(5);
  });

  it('fails a step on an error that no one heard', async () => {
    const { engine, step } = await start();
    await engine.dispatch('earn', -1);
    await expect(step()).rejects.toMatchObject({ code: 'SYSTEM_FAILED', source: { name: 'fragile' } });
  });
});

it('leaves nothing of a disposed engine in memory', async () => {
  async function playAndDispose() {
    const t = await createTestEngine({ games: [game], sims: [sim], initialScene: 'demo/level' });
    await t.step(2);
    const held = [new WeakRef(t.engine), new WeakRef(t.world)];
    t.engine.dispose();
    return held;
  }
  const held = await playAndDispose();
  await collectGarbage();
  expect(held.map((ref) => ref.deref() === undefined)).toEqual([true, true]);
});
