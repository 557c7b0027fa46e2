import type { SceneId } from '../../shared/contract.ts';
import { fail, type TriptychError } from '../../shared/errors/triptych-error.ts';
import type { UI } from '../ui/layers.ts';
import type { ContractOf, Game } from './define-game.ts';

/** The options that an engine has both on a page and in a test. */
export interface CoreOptions<G extends Game = Game> {
  games: readonly G[];
  /** The scene to start in. The engine's promise resolves once it is up. */
  initialScene?: NoInfer<SceneId<ContractOf<G>>>;
  initialParams?: unknown;
  /** Seeds `world.random()`. On a page it differs for each engine by default. */
  seed?: number;
  /** Ticks per second: 60 by default. */
  tickRate?: number;
  /** Shown during loads, with `loadProgress` as a read source. `false` shows nothing. */
  loadingComponent?: UI | false;
  /** A listener for `'error'` that is there from the start. */
  onError?(error: TriptychError): void;
  /** Disposes of the engine, also one that is still starting. */
  signal?: AbortSignal;
}

/** Throws unless an option that is given is a number in range. */
export function checkRange(name: string, value: number | undefined, min: number, max: number): void {
  if (value === undefined || (typeof value === 'number' && value >= min && value <= max)) return;
  fail('BAD_ARGUMENT', `\`${name}\` must be a number from ${min} to ${max}, not ${JSON.stringify(value)}.`);
}

export function checkCoreOptions({ games, seed, tickRate, signal }: CoreOptions): void {
  signal?.throwIfAborted();
  if (!Array.isArray(games) || games.some((game: Game) => !game?.instantiate)) {
    fail('BAD_ARGUMENT', '`games` must be a list of what defineGame returns.');
  }
  checkRange('seed', seed, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  checkRange('tickRate', tickRate, 1, 1000);
}
