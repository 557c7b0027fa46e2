import type { EnvironmentSettings } from '../../shared/components/drawing.ts';
import { blame } from '../../shared/errors/triptych-error.ts';
import type { Frame } from '../../shared/frames/frame.ts';
import type { Report } from '../report.ts';
import { toFinish, type Finish } from './finish.ts';

/** Makes a function that gives a world's finish. A bad one is reported, and the world is drawn without. */
export function watchFinish(frame: Frame, key: string, report: Report): () => Finish | undefined {
  let version = 0;
  let finish: Finish | undefined;

  return () => {
    if (frame.version(key) === version) return finish;
    version = frame.version(key);
    try {
      finish = toFinish((frame.value(key) ?? {}) as Partial<EnvironmentSettings>);
    } catch (thrown) {
      finish = undefined;
      report(blame(thrown, 'BAD_VALUE'));
    }
    return finish;
  };
}
