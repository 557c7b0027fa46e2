import { PerspectiveCamera, Vector3 } from 'three';
import { centerOf } from '../games/chess/squares.ts';
import { framing, lens } from '../games/chess/view.ts';
import { colorAt, expect, locateEngine, screenshotPixels, test, unseen } from './support/index.ts';

const viewport = { width: 640, height: 360 };
const deviceScaleFactor = 0.5;
test.use({ viewport, deviceScaleFactor, holdClock: true });

/** Where the middle of a square is on a page of some size, as White sees it. */
function onScreen(square, { width, height } = viewport) {
  const { orbit, minAspect } = framing[width > height ? 'landscape' : 'portrait'];
  const camera = new PerspectiveCamera(lens.fov, width / height);
  camera.zoom = Math.min(1, camera.aspect / minAspect);
  camera.updateProjectionMatrix();
  const center = new Vector3(...orbit.center);
  camera.position.setFromSphericalCoords(orbit.distance, Math.PI / 2 - orbit.pitch, 0).add(center);
  camera.lookAt(center);
  camera.updateMatrixWorld();
  const point = new Vector3().copy({ ...centerOf(square), y: 0 }).project(camera);
  return [((1 + point.x) / 2) * width, ((1 - point.y) / 2) * height] as const;
}

/** Clicks the middle of each square, whatever piece stands in the way. */
async function move(page, from, to) {
  await page.mouse.click(...onScreen(from));
  await page.mouse.click(...onScreen(to));
}

test('two players click their way to checkmate', async ({ page }) => {
  await page.goto('/chess/');
  await page.getByRole('button', { name: 'New game' }).click();
  await page.getByLabel('Two players').check();
  await page.getByRole('button', { name: 'Start' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  const status = page.getByRole('status');

  for (const square of 'a2 b2 c2 d2 e2 f2 g2 h2 a1 b1 c1 d1 e1 f1 g1 h1'.split(' ')) {
    await page.mouse.click(...onScreen(square));
    await expect.poll(() => locateEngine(page).read('chess.selected'), { intervals: [20] }).toBe(square);
  }

  for (const [from, to, turn] of [
    ['f2', 'f3', 'White'],
    ['e7', 'e5', 'Black'],
    ['g2', 'g4', 'White'],
    ['d8', 'h4', 'Black'],
  ]) {
    await expect(status).toHaveText(`${turn} to move`);
    await move(page, from, to);
  }

  await expect(status).toHaveText('Black wins by checkmate');
  await expect(status, 'gold, and not the red of check').toHaveCSS('color', 'rgb(226, 191, 122)');
  await expect(page.getByRole('listitem')).toHaveText(['1. f3 e5', '2. g4 Qh4#']);
  const [x, y] = onScreen('e1');
  await locateEngine(page).step(60);
  const redness = async () => {
    const [red, green] = colorAt(
      await screenshotPixels(page),
      (x - 15) * deviceScaleFactor,
      (y + 10) * deviceScaleFactor,
    );
    return red - green;
  };
  await expect.poll(redness, "the mated king's square is red").toBeGreaterThan(120);

  await page.getByRole('button', { name: 'Play again' }).click();
  await expect(page.getByRole('listitem')).toHaveCount(0);
});

test.describe('at 660×400', () => {
  test.use({ viewport: { width: 660, height: 400 } });

  test('a game is played by keys alone, and its long moves stay apart', unseen, async ({ page }) => {
    const button = (name) => page.getByRole('button', { name }).last();
    const board = page.getByRole('application');
    /** Takes arrows as `^`, `v`, `<` and `>`, and Enter as `.`. */
    async function type(keys) {
      const names = { '^': 'ArrowUp', v: 'ArrowDown', '<': 'ArrowLeft', '>': 'ArrowRight', '.': 'Enter' };
      for (const key of keys) await page.keyboard.press(names[key]);
    }

    await page.goto('/chess/');
    await locateEngine(page).ready();
    await button('New game').press('Enter');
    await expect(button('Start')).toBeFocused();
    await page.getByLabel('Expert').press('Space');
    await page.keyboard.press('Escape');
    await expect(button('New game')).toBeFocused();
    await type('.');
    await expect(page.getByLabel('Club')).toBeChecked();
    await page.keyboard.press('Escape');
    await expect(button('New game')).toBeFocused();

    const fen = '1r6/P7/8/3k4/8/8/6p1/4K2R w - - 0 100';
    await locateEngine(page).dispatch('chess.newGame', { opponent: 'friend', fen });
    for (const promotion of ['^^^^^^<<<<.^>.', 'vvvvvv>>>>>.v>.']) {
      await type(promotion);
      await expect(button('Queen')).toBeFocused();
      await type('.');
      await expect(board).toBeFocused();
    }
    const moves = page.getByRole('listitem').locator('b');
    await expect(moves).toHaveText(['axb8=Q', 'gxh1=Q+']);
    const [white, black] = await moves.evaluateAll((cells) =>
      cells.map((cell) => {
        const text = new Range();
        text.selectNodeContents(cell);
        return text.getBoundingClientRect().toJSON();
      }),
    );
    expect(black.left - white.right > 4 || black.top >= white.bottom - 1, 'beside it or under it').toBe(true);
    expect(black.right).toBeLessThan(
      await page.getByRole('list').evaluate((list) => list.getBoundingClientRect().right),
    );

    await button('Resign').press('Enter');
    await expect(button('Play on')).toBeFocused();
    await page.keyboard.press('Tab');
    await type('.');
    await expect(page.getByRole('status')).toHaveText('Black wins by resignation');
  });
});

test('the panel leaves the corners of the board clear, whatever the shape of the picture', unseen, async ({ page }) => {
  await page.goto('/chess/');
  await expect(page.getByRole('status')).toHaveText('Your move');
  for (const [width, height] of [
    [568, 320],
    [660, 400],
    [720, 700],
    [540, 520],
    [520, 540],
    [440, 500],
    [360, 640],
  ]) {
    await page.setViewportSize({ width, height });
    const rows = await page
      .locator('.panel > *')
      .evaluateAll((all) => all.map((row) => row.getBoundingClientRect().toJSON()));
    const margin = width / 40;
    const covered = ['a1', 'h1', 'a8', 'h8'].filter((square) => {
      const [x, y] = onScreen(square, { width, height });
      return rows.some(
        ({ left, right, top, bottom }) =>
          x > left - margin && x < right + margin && y > top - margin && y < bottom + margin,
      );
    });
    expect(covered, `at ${width}×${height}`).toEqual([]);
  }
});

test('the computer answers from a worker of its own, which is gone after leaving', unseen, async ({ page }) => {
  const searches = () => page.workers().filter((worker) => worker.url().includes('search.worker')).length;
  await page.goto('/?scene=chess/board');
  await locateEngine(page).ready();
  await expect(page.getByRole('status')).toHaveText('Your move');
  await expect(page.getByRole('button', { name: 'All games' })).toBeVisible();
  expect(searches()).toBe(0);

  await move(page, 'e2', 'e4');
  await locateEngine(page).releaseClock();
  await expect(page.getByRole('listitem')).toHaveText(/1\. e4 N?[a-h][56]$/);
  expect(searches()).toBe(1);
  await page.keyboard.press('ArrowUp');
  await expect(page.getByRole('application'), 'keys go on from the last click').toContainText('e4, white pawn');

  await page.getByRole('button', { name: 'All games' }).click();
  await expect.poll(searches).toBe(0);
});
