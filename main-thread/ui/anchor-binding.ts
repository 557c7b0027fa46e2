import type { EntityRef } from '../../shared/components/entity-ref.ts';
import { fail } from '../../shared/errors/triptych-error.ts';
import { vec3 } from '../../shared/math/vec3.ts';
import { createTracker, type Tracked } from '../world/tracker.ts';
import type { WorldLink } from '../world/worlds.ts';
import type { Evaluate } from './template.ts';
import type { Refresh } from './value-bindings.ts';

/** What labels are placed against. */
export interface Viewport {
  world(): WorldLink | undefined;
  /** In CSS pixels. */
  size(): { width: number; height: number } | undefined;
}

/**
 * Keeps the middle of an element's bottom edge on an entity, given by its `Name` or a ref, plus `data-anchor-offset`
 * in the world's axes. It is invisible while the entity is missing, hidden or behind the camera.
 */
export function bindAnchor(element: HTMLElement, evaluate: Evaluate, viewport: Viewport, signal: AbortSignal): Refresh {
  const [x, y, z, extra] = (element.getAttribute('data-anchor-offset') ?? '0 0 0')
    .trim()
    .split(/[\s,]+/)
    .map(Number);
  if (!Number.isFinite(x + y + z) || extra !== undefined) {
    fail('BAD_BINDING', 'Its data-anchor-offset must be three numbers, such as "0 1.5 0".');
  }
  const offset = vec3.create(x, y, z);
  const point = vec3.create();
  let following: { world: WorldLink; entity: EntityRef; tracked: Tracked } | undefined;
  let written = '';

  function follow(world: WorldLink | undefined, entity: EntityRef | undefined): void {
    if (world === following?.world && entity === following?.entity) return;
    following?.tracked.release();
    following = undefined;
    if (world && entity) following = { world, entity, tracked: world.part(createTracker).track(entity) };
  }

  function translation(): string {
    const size = viewport.size();
    if (!size || following?.tracked.locate(point) !== 'shown') return '';
    if (!following.world.part(createTracker).project(vec3.add(point, point, offset), size.width / size.height))
      return '';
    return `calc(${(point.x * size.width).toFixed(1)}px - 50%) calc(${(point.y * size.height).toFixed(1)}px - 100%)`;
  }

  signal.addEventListener('abort', () => follow(undefined, undefined));
  return (lookUp) => {
    const target = evaluate(lookUp);
    const world = viewport.world();
    follow(world, typeof target === 'string' ? world?.reader.find(target) : (target as EntityRef | undefined));
    const translate = translation();
    if (translate === written) return;
    if (translate) element.style.translate = translate;
    if (!translate !== !written) element.style.visibility = translate ? '' : 'hidden';
    written = translate;
  };
}
