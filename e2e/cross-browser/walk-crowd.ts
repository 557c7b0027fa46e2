import { expect } from 'vitest';
import { Agent } from '../../plugins/navmesh/index.ts';
import { createRandomNavMesh } from '../../tooling/test-support/random-navmesh.ts';
import { loadReplay } from '../../tooling/testing/index.ts';
import { step } from './games.ts';
import { open } from './play-game.ts';
import { inPage, type Tab } from './tab.ts';

/** Records a level being baked in `tab`, and a crowd walking on it. Node must bake and walk to the same hashes. */
export async function walkCrowd(tab: Tab, origin: string): Promise<void> {
  await open(tab, `${origin}/fixtures/navmesh/`);
  await inPage(tab, async () => {
    globalThis.recording = game.engine.record();
    await game.engine.scenes.load('demo/level');
  });
  await step(tab, 300);
  const file = await inPage(tab, () => recording.stop().then(toBase64));

  const replay = await loadReplay(Buffer.from(file, 'base64'), [createRandomNavMesh(1)]);
  const { ticks, divergence, hash, recordedHash } = replay.play();
  expect({ ticks, divergence, hash }).toEqual({ ticks: 300, divergence: undefined, hash: recordedHash });
  expect(replay.world.query(Agent).length).toBeGreaterThan(20);
  replay.dispose();
  expect(await inPage(tab, () => collectErrors())).toEqual([]);
}
