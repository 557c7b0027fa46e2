import { createTestEngine } from 'triptych-engine/testing';
import { game } from '../setup.ts';
import { sim } from '../sim.ts';
import { playSiege } from './autopilot.ts';

/** Plays a siege to its end, with the autopilot or with nobody at the controls. */
export async function recordSiege(isDefended: boolean) {
  const t = await createTestEngine({ games: [game], sims: [sim], initialScene: 'outpost/title' });
  // The first recording to start is the only one, so this takes the place of the game's own.
  const recording = t.engine.record({ hashEvery: 60 });
  await t.engine.scenes.load('outpost/siege');
  if (isDefended) await playSiege(t);
  else await t.stepUntil(() => t.world.mode === 'ended', 20_000);
  const result = t.engine.read('modeProps');
  const replay = await recording.stop();
  t.engine.dispose();
  return { result, replay };
}
