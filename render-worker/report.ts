import type { Remote } from 'comlink';
import { packError } from '../shared/errors/pack-error.ts';
import type { TriptychError } from '../shared/errors/triptych-error.ts';
import type { RenderEvents } from '../shared/threads/render-protocol.ts';

export type Report = (error: TriptychError) => void;

/** Tells main of each distinct failure once, since what fails in one frame fails in the next. */
export function createReporter(events: Remote<RenderEvents>): Report {
  const reported = new Set<string>();

  return (error) => {
    if (reported.has(error.message)) return;
    reported.add(error.message);
    void events.error(packError(error, 'render'));
  };
}
