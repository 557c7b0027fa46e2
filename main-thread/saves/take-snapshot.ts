import { fail } from '../../shared/errors/triptych-error.ts';
import type { WorldSnapshot } from '../../shared/threads/sim-protocol.ts';
import type { EngineParts } from '../engine/create-parts.ts';
import type { LoadedScene, StackedModeData } from '../scenes/scene.ts';

/** Only a game that dispatches on every tick runs out of them. */
const maxTries = 4;

/** Both threads' parts of a save, as they were at one moment. Nothing in it has been copied or checked yet. */
export interface Snapshot extends WorldSnapshot {
  scene: LoadedScene;
  modes: readonly StackedModeData[];
  stores: [key: string, state: unknown][];
  marks: [name: string, elapsed: number][];
  timeScale: number;
}

/**
 * Main notes its own part and asks the sim for the world. The two agree unless a dispatch was on its way to main, as
 * when a coin has gone from the world and has yet to reach the store. Then both are taken again. So they are after
 * a change of mode that was waiting for its transition, since what asked for that may never ask again.
 */
export async function takeSnapshot({ loader, modes, games, time }: EngineParts): Promise<Snapshot> {
  const scene: LoadedScene | undefined = loader.stack.scenes[0];
  const world = scene?.world ?? fail('NO_WORLD', 'There is nothing to save, as no scene is loaded.');
  const noteMain = () => ({
    scene,
    modes: modes.dataOf(scene),
    stores: Object.entries(games.get(scene.game)?.stores ?? {}).map(([key, store]): [string, unknown] => [
      key,
      store.getState(),
    ]),
    marks: [...time.marks],
    timeScale: time.scale,
  });

  let nearest: Snapshot | undefined;
  for (let tries = 0; tries < maxTries; tries++) {
    const [main, heard, changing] = [noteMain(), world.dispatches, modes.nextChange(scene)];
    const sim = await world.request<WorldSnapshot | undefined>({ type: 'snapshot' });
    if (!sim) break;
    const agree = world.dispatches === heard;
    nearest = { ...(agree ? main : noteMain()), ...sim };
    if (changing) await changing;
    else if (agree) break;
    if (loader.stack.scenes[0] !== scene) break;
  }
  return nearest ?? fail('NO_WORLD', 'There is nothing to save, as the scene was lost with its sim.');
}
