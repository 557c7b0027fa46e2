import { defineGame, type Engine, type ModeDef } from 'triptych-engine';

// #region rewind
export const game = defineGame({ id: 'demo', scenes: [{ id: 'demo/level', rewind: true }] });

export async function tryAgain(engine: Engine): Promise<void> {
  await engine.rewind(3);
}
// #endregion rewind

// #region hold
export const playing: ModeDef = {
  id: 'playing',
  inputMap: { rewind: { keyboard: 'R', action: 'engine.startRewind', releaseAction: 'engine.stopRewind' } },
};
// #endregion hold
