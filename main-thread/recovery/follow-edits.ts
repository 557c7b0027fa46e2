import { blame, TriptychError } from '../../shared/errors/triptych-error.ts';
import { editEvent, type Edit } from '../../shared/threads/edits.ts';
import type { EngineParts } from '../engine/create-parts.ts';
import { isHarmless } from '../support/pending.ts';
import { reloadSim } from './reload-sim.ts';
import { restartSim } from './restart-sim.ts';

type Role = 'sim' | 'render';

interface EditOptions {
  hot: NonNullable<ImportMeta['hot']>;
  signal: AbortSignal;
  clearErrors(): void;
}

/** In development, moves the game to new workers whenever the dev server says that their code has changed. */
export function followEdits(parts: EngineParts, { hot, signal, clearErrors }: EditOptions): void {
  const { platform, sim, report } = parts;
  /** A burst of edits costs two reloads at most: the one under way, and one for all that came during it. */
  const due = new Map<Role, Edit>();
  let busy = false;

  async function reload(role: Role, { file, error }: Edit): Promise<void> {
    const halted = role === 'sim' && sim.failure;
    try {
      if (error) throw new Error(error);
      if (role === 'render') await platform.render.reload();
      else await (halted ? restartSim(parts) : reloadSim(parts));
    } catch (thrown) {
      if (isHarmless(thrown)) return;
      const { message, source } = blame(thrown, 'HOT_RELOAD_FAILED');
      const outcome = `The edit to ${file} was not applied, and the game keeps its old code.`;
      const advice = error ? '' : '\nMend it, or reload the page to start the new code from the beginning.';
      return report(
        new TriptychError('HOT_RELOAD_FAILED', `${outcome} ${message}${advice}`, {
          cause: thrown,
          source,
          thread: role,
        }),
      );
    }
    clearErrors();
    if (halted)
      console.warn(
        `[triptych] ${file}: the scene has started again, as a sim that has stopped has no whole tick to keep.`,
      );
    else console.info(`[triptych] ${file}: the ${role} worker now runs the new code.`);
  }

  async function onEdit(edit: Edit): Promise<void> {
    if (edit.pageReload) return console.warn(`[triptych] ${edit.pageReload}`);
    for (const [role, url] of [
      ['sim', sim.end.url()],
      ['render', platform.render.url()],
    ] as const) {
      const path = url && decodeURIComponent(new URL(url).pathname);
      if (edit.workers.some((worker) => path?.endsWith(worker))) due.set(role, edit);
    }
    if (busy) return;
    busy = true;
    // A Map's iterator also visits what is set while it runs.
    for (const [role, latest] of due) {
      due.delete(role);
      await reload(role, latest);
    }
    busy = false;
  }

  const listener = (edit: Edit): void => void onEdit(edit);
  if (signal.aborted) return;
  hot.on(editEvent, listener);
  signal.addEventListener('abort', () => hot.off(editEvent, listener));
}
