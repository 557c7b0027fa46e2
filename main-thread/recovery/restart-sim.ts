import { TriptychError } from '../../shared/errors/triptych-error.ts';
import type { EngineParts } from '../engine/create-parts.ts';
import type { SceneRequest } from '../scenes/scene.ts';
import { startSuccessor, totalsOf } from './successor.ts';

/** Replaces the sim with an empty one, and loads a save or else the current scene. If none starts, nothing changes. */
export async function restartSim(parts: EngineParts, restore?: SceneRequest): Promise<void> {
  const { sim, worlds, loader, platform } = parts;
  const { loaded } = await parts.replaceSim(async () => {
    await platform.render.revive();
    const next = await startSuccessor(parts, (end) => end.takeOver(totalsOf(sim)));

    // With no wait from here to the load, so that no other load can finish with a world that is gone.
    worlds.loseAll();
    sim.abandon(new TriptychError('WORKER_FAILED', 'The sim was restarted before it answered.', { thread: 'sim' }));
    sim.carryOn(next);
    const scene = loader.stack.scenes.at(0);
    const request = restore ?? (scene && { id: scene.id, game: scene.game, params: scene.params });
    return { loaded: request && loader.load({ ...request, anew: true }) };
  });
  await loaded;
}
