// @vitest-environment happy-dom
// #region test
import { createTestEngine } from 'triptych-engine/testing';
import { expect, test } from 'vitest';
import { game } from './setup.ts';
import { sim } from './sim.ts';

const options = { games: [game], sims: [sim], initialScene: 'demo/level', initialParams: { buoys: 3 } };

test('walking into the gate starts one race, even on a busy page', async () => {
  const t = await createTestEngine({ ...options, messageDelay: 10 });
  t.input.press('D');
  await t.stepUntil(() => t.world.mode === 'racing');
  await t.step(60);
  expect(t.engine.modes.stack.map(({ id }) => id)).toEqual(['explore', 'racing']);
  t.engine.dispose();
});
// #endregion test

test("the manual's HTML is bound", async () => {
  const container = document.createElement('div');
  const { engine, input, step } = await createTestEngine({ ...options, container });
  container.querySelector('[data-action="demo.buy"]').click();
  await engine.dispatch('demo.halt');
  await step();
  expect(container.textContent).toContain('5 coins, 0 adrift');
  expect(container.querySelector('li').textContent).toBe('oar');

  input.press('Escape');
  input.release('Escape');
  await step();
  container.querySelector('[data-action="engine.rebind"]').click();
  input.press('S');
  await step();
  expect(container.querySelectorAll('.clash')).toHaveLength(2);
  engine.dispose();
});
