import { PerspectiveCamera, Vector3 } from 'three';
import { centerOf } from '../games/chess/squares.ts';
import { framing, lens } from '../games/chess/view.ts';
import { colorAt, expect, locateEngine, screenshotPixels, test, unseen } from './support/index.ts';

const viewport = { width: 640, height: 360 };
test.use({ viewport, holdClock: true });

/** Where a point over a square is on the page, as White sees it. */
function onScreen(square, y = 0) {
  const camera = new PerspectiveCamera(lens.fov, viewport.width / viewport.height);
  const { orbit } = framing.landscape;
  const center = new Vector3(...orbit.center);
  camera.position.setFromSphericalCoords(orbit.distance, Math.PI / 2 - orbit.pitch, 0).add(center);
  camera.lookAt(center);
  camera.updateMatrixWorld();
  const point = new Vector3().copy({ ...centerOf(square), y }).project(camera);
  return [((1 + point.x) / 2) * viewport.width, ((1 - point.y) / 2) * viewport.height] as const;
}

/** Clicks a piece on its head, which no piece in front hides, and then an empty square. */
async function move(page, from, to) {
  await page.mouse.click(...onScreen(from, 0.68));
  await page.mouse.click(...onScreen(to));
}

test('two players click their way to checkmate', async ({ page }) => {
  await page.goto('/chess/');
  await page.getByRole('button', { name: 'New game' }).click();
  await page.getByLabel('Two players').check();
  await page.getByRole('button', { name: 'Start' }).click();
  const status = page.getByRole('status');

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
  await expect(page.getByRole('listitem')).toHaveText(['1. f3 e5', '2. g4 Qh4#']);
  const [x, y] = onScreen('e1');
  await locateEngine(page).step(60);
  const redness = async () => {
    const [red, green] = colorAt(await screenshotPixels(page), x - 15, y + 10);
    return red - green;
  };
  await expect.poll(redness, "the mated king's square is red").toBeGreaterThan(120);

  await page.getByRole('button', { name: 'Play again' }).click();
  await expect(page.getByRole('listitem')).toHaveCount(0);
});

test('the computer answers from a worker of its own, which is gone after leaving', unseen, async ({ page }) => {
  const searches = () => page.workers().filter((worker) => worker.url().includes('search.worker')).length;
  await page.goto('/?scene=chess/board');
  await expect(page.getByRole('status')).toHaveText('Your move');
  await expect(page.getByRole('button', { name: 'All games' })).toBeVisible();
  expect(searches()).toBe(0);

  await move(page, 'e2', 'e4');
  await locateEngine(page).releaseClock();
  await expect(page.getByRole('listitem')).toHaveText(/1\. e4 N?[a-h][56]$/);
  expect(searches()).toBe(1);

  await page.getByRole('button', { name: 'All games' }).click();
  await expect.poll(searches).toBe(0);
});
