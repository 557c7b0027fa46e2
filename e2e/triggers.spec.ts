import { Debug } from '../shared/components/debug.ts';
import { openDrawing, patchOf, viewport } from './support/drawing-page.ts';
import { expect, test, type Pixels } from './support/index.ts';

test.use({ viewport });

const [red, green, yellow] = [0xff4040, 0x40ff40, 0xffff40];

/** The width and height of what is drawn in a colour, in the world's units. */
function sizeOf(pixels: Pixels, color: number) {
  const { width, height, count } = patchOf(pixels, color);
  return count === 0 ? 'none' : [width, height].map((length) => Math.round(length / 20));
}

test('the debug view outlines triggers and targets by their state', async ({ page }) => {
  const view = await openDrawing(page, { antialias: false });
  const sizes = (pixels: Pixels) => [green, red, yellow].map((color) => sizeOf(pixels, color));
  const debug = (triggers: boolean) =>
    page.evaluate((args) => drawing.engine.world.setResource(...args), [Debug, { triggers }] as const);
  await view.show([
    { Transform: { x: -3 }, Trigger: { id: 'zone', shape: 'box', size: [2, 4, 0.1] }, euler: [0, 0, Math.PI / 2] },
    { Transform: { x: 3 }, Trigger: { id: 'zone', shape: 'cylinder', radius: 1 } },
    { Name: 'ball', Transform: { x: 3 }, Triggerable: { radius: 0.5 } },
  ]);

  await debug(true);
  await view.until((pixels) =>
    expect(sizes(pixels)).toEqual([
      [4, 2],
      [2, 8],
      [1, 1],
    ]),
  );

  await view.dispatch('despawn', 'ball');
  await view.until((pixels) => expect(sizes(pixels)).toEqual([[9, 8], 'none', 'none']));

  await debug(false);
  await view.until((pixels) => expect(sizes(pixels)).toEqual(['none', 'none', 'none']));
});
