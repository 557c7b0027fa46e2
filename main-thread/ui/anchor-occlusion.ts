import type { Vec3 } from '../../shared/math/vec3.ts';
import type { SightLine } from '../../shared/protocols/render-protocol.ts';
import type { Clock } from '../../shared/threads/clock.ts';
import type { WorldLink } from '../core/worlds/worlds.ts';
import type { RenderConnection } from '../platform/platform.ts';

/** One label's standing question: whether its point is hidden. */
export interface Probe {
  isOccluded: boolean;
  /** When to ask again. */
  due: number;
  readonly point: Vec3;
  view: number;
  /** The entities that do not hide it. */
  ignored: () => number[];
}

/** Milliseconds between two rays for one label. */
const interval = 100;
/** The most labels in one call. The render worker answers for fewer if they take long. */
const mostLines = 64;

/**
 * Asks the render worker about a world's labels, those that have waited longest first, with one call at a time. For
 * `WorldLink.part`. Call what it gives on each frame in which a label is in the picture.
 */
export function createOcclusion({ id }: WorldLink, _sim: unknown, clock: Clock) {
  const waiting = new Set<Probe>();
  let isAsking = false;

  async function ask(render: RenderConnection): Promise<void> {
    const probes = [...waiting].toSorted((a, b) => a.due - b.due).slice(0, mostLines);
    const lines = probes.map(({ point, view, ignored }): SightLine => ({ point, view, ignored: new Set(ignored()) }));
    waiting.clear();
    // A render worker that has failed is reported by its link, and hides nothing meanwhile.
    const answers = await render.call((api) => api.findOccluded(id, lines)).catch(() => lines.map(() => false));
    answers.forEach((isOccluded, index) => Object.assign(probes[index], { isOccluded, due: clock.now() + interval }));
    isAsking = false;
  }

  return (probe: Probe, render: RenderConnection): void => {
    if (clock.now() < probe.due || (isAsking && waiting.size === 0)) return;
    waiting.add(probe);
    // After the frame's other labels have had their turn.
    if (!isAsking) queueMicrotask(() => void ask(render));
    isAsking = true;
  };
}

/** Makes a function that fades an element out, or in again, as far as the game's CSS has a transition for `opacity`. */
export function createFader(element: HTMLElement): (isOccluded: boolean) => void {
  const { style } = element;
  const shown = { opacity: style.opacity, pointerEvents: style.pointerEvents };
  let wasOccluded = false;

  function fade(isOccluded: boolean): void {
    if (isOccluded === wasOccluded) return;
    wasOccluded = isOccluded;
    element.toggleAttribute('data-occluded', isOccluded);
    Object.assign(style, isOccluded ? { opacity: 'var(--anchor-occluded-opacity, 0)', pointerEvents: 'none' } : shown);
  }

  // A label starts as hidden, with no fade, so that one behind a wall is never glimpsed.
  fade(true);
  for (const animation of element.getAnimations?.() ?? []) if (animation instanceof CSSTransition) animation.finish();
  return fade;
}
