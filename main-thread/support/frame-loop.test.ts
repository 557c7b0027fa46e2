// @vitest-environment happy-dom
import { describe, expect, it, onTestFinished } from 'vitest';
import { defineGame } from 'triptych-engine';
import { createTestRig } from '../../tooling/testing/create-test-engine.ts';
import { createStore } from 'zustand/vanilla';

/** An engine on a clock that has a page's cheap timer too, and counts which of the two has served each frame. */
async function start() {
  const store = createStore(() => ({ coins: 0 }));
  const games = [defineGame({ id: 'demo', stores: { store }, scenes: [{ id: 'demo/a' }] })];
  const { test: t, platform, parts } = await createTestRig({ games, sims: [], initialScene: 'demo/a' });
  onTestFinished(() => t.engine.dispose());
  const { clock } = platform;
  const { nextFrame } = clock;
  let served = '';
  const noting = (letter: string) => (callback) => nextFrame(() => ((served += letter), callback()));
  Object.assign(clock, { nextFrame: noting('F'), nextPoll: noting('t') });

  async function run(frames: number, before = () => {}) {
    served = '';
    for (let frame = 0; frame < frames; frame++) {
      before();
      await t.step(0);
      // A MutationObserver reports later here than in a browser.
      await new Promise((resolve) => setTimeout(resolve));
    }
    return served;
  }
  const earn = () => store.setState(({ coins }) => ({ coins: coins + 1 }));
  return { engine: t.engine, frames: parts.frames, run, earn };
}

describe.each(['binding', 'watcher'])('a %s', (kind) => {
  it('takes animation frames only while its value is changing, and misses no change', async () => {
    const { engine, run, earn } = await start();
    const label = document.createElement('p');
    label.setAttribute('data-text', '{coins}');
    if (kind === 'binding') engine.bind(label);
    else engine.watch('coins', (coins) => (label.textContent = String(coins)));
    await run(8);
    expect(await run(3)).toBe('ttt');

    expect([await run(1, earn), label.textContent]).toEqual(['t', '1']);
    expect([await run(8, earn), label.textContent]).toEqual(['FFFFFFFF', '9']);
    expect(await run(8)).toBe('FFFFFttt');
  });
});

it('work that needs frames gets the very next one, and an engine with no work asks for nothing', async () => {
  const { frames, run } = await start();
  expect(await run(2)).toBe('');
  frames.poll(() => {});
  frames.once(() => {});
  expect(await run(2)).toBe('Ft');
  const stop = frames.each(() => {});
  expect(await run(2)).toBe('FF');
  stop();
  expect(await run(2)).toBe('Ft');
});
