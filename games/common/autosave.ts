import type { ManagerContext } from 'triptych-engine';
import type { StoreApi } from 'zustand/vanilla';

export const slot = 'autosave';

/** The most seconds of play between two saves. */
const interval = 5;

interface AutosaveOptions {
  /** Each change to it is a checkpoint. */
  store: Pick<StoreApi<unknown>, 'subscribe'>;
  /** Whether the game is worth keeping as it is now. */
  when(): boolean;
  /** Is given why a save failed, in words for the player, and '' after one that did not. */
  tell(notice: string): void;
}

/** Saves at checkpoints and every so often, for as long as a Manager is active. */
export function autosave(ctx: ManagerContext, { store, when, tell }: AutosaveOptions): void {
  const { engine } = ctx;
  let due = false;
  let savedAt = -Infinity;

  function save(): void {
    due = false;
    savedAt = engine.time.elapsed;
    if (ctx.signal.aborted || engine.scenes.isLoading || !when()) return;
    // #region save
    engine.saves.save(slot).then(
      () => tell(''),
      (error: Error) => tell(error.message),
    );
    // #endregion save
  }

  /** The handler that is running finishes first, or the save would hold half of what it does. */
  function checkpoint(): void {
    if (!due) queueMicrotask(save);
    due = true;
  }

  ctx.own(store.subscribe(checkpoint));
  ctx.own(engine.modes.on('modeChange', checkpoint));
  ctx.own(engine.scenes.on('loading', checkpoint));
  // Hiding the tab pauses the game.
  ctx.own(engine.onPlayStateChange(checkpoint));
  ctx.watch('timeSinceGameStart', () => {
    if (engine.time.elapsed - savedAt >= interval) checkpoint();
  });
}
