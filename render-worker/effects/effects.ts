import type { WebGLRenderer } from 'three';
import { TriptychError } from '../../shared/errors/triptych-error.ts';
import type { Report } from '../report.ts';
import type { Finish } from './finish.ts';
import type { FinishPass } from './finish-pass.ts';

/** Tone mapping and bloom. Their code is fetched, and their buffers kept, only while a world on stage asks for them. */
export interface Effects {
  /** Says whether they are needed, and returns whether drawing can go ahead. */
  need(needed: boolean): boolean;
  /** Lays what `render` draws over the canvas, with that finish. */
  draw(finish: Finish, render: () => void): void;
}

export function createEffects(renderer: WebGLRenderer, report: Report): Effects {
  let code: typeof import('./finish-pass.ts') | 'loading' | 'failed' | undefined;
  let pass: FinishPass | undefined;

  async function load(): Promise<void> {
    code = 'loading';
    try {
      code = await import('./finish-pass.ts');
    } catch (cause) {
      code = 'failed';
      const message = `Tone mapping and bloom are left out, as their code did not load. Reload the page. ${String(cause)}`;
      report(new TriptychError('RENDER_FAILED', message, { cause }));
    }
  }

  return {
    need(needed) {
      if (needed && !code) void load();
      if (!needed) {
        pass?.dispose();
        pass = undefined;
      }
      return !needed || code !== 'loading';
    },
    draw(finish, render) {
      if (typeof code === 'object') (pass ??= code.createFinishPass(renderer)).draw(finish, render);
      else render();
    },
  };
}
