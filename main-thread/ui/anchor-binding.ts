import type { EntityRef } from '../../shared/components/entity-ref.ts';
import { clamp } from '../../shared/math/scalar.ts';
import { vec3 } from '../../shared/math/vec3.ts';
import { createTracker, type TrackedTree } from '../core/worlds/tracker.ts';
import type { WorldLink } from '../core/worlds/worlds.ts';
import type { RenderConnection } from '../platform/platform.ts';
import { readInset, readOffset, readScaling } from './anchor-attributes.ts';
import { createFader, createOcclusion, type Probe } from './anchor-occlusion.ts';
import { compileTemplate, type Evaluate } from './template.ts';
import type { Refresh } from './value-bindings.ts';

/** What labels are placed against. */
export interface AnchorSpace {
  world(): WorldLink | undefined;
  /** In CSS pixels. */
  size(): { width: number; height: number } | undefined;
  render: RenderConnection;
}

/** The CSS properties that put an element in its place. */
type Placement = Record<string, string>;

const toRef = (world: WorldLink | undefined, nameOrRef: unknown): EntityRef | undefined =>
  typeof nameOrRef === 'string' ? world?.reader.find(nameOrRef) : (nameOrRef as EntityRef | undefined);

/** By centimetres of depth. It is below 0, and so under the rest of the UI, also behind an orthographic camera. */
const zIndexAt = (depth: number): string => String(Math.round(-1e6 - depth * 100));

/**
 * Keeps the middle of an element's bottom edge on an entity, given by its `Name` or a ref, plus `data-anchor-offset`
 * in the world's axes. It is invisible while the entity is missing, hidden or behind the camera. That is the main
 * camera, or the one that `data-anchor-camera` gives in the same way. docs/labels.md has the other attributes.
 */
export function bindAnchor(element: HTMLElement, evaluate: Evaluate, space: AnchorSpace, signal: AbortSignal): Refresh {
  const [offset, inset, scaling] = [readOffset(element), readInset(element), readScaling(element)];
  const cameraSource = element.getAttribute('data-anchor-camera');
  const evaluateCamera = cameraSource === null ? undefined : compileTemplate(cameraSource);
  const fade = element.hasAttribute('data-anchor-occlude') ? createFader(element) : undefined;
  /** In the picture, with its depth as `z`. */
  const point = vec3.create();
  const probe: Probe = {
    isOccluded: true,
    due: 0,
    point: vec3.create(),
    view: 0,
    ignored: () => following?.tracked.tree() ?? [],
  };
  let following: { world: WorldLink; entity: EntityRef; tracked: TrackedTree } | undefined;
  let written: Placement | undefined;
  if (scaling) element.style.transformOrigin = '50% 100%';

  function follow(world: WorldLink | undefined, entity: EntityRef | undefined): void {
    if (world === following?.world && entity === following?.entity) return;
    following?.tracked.release();
    following = undefined;
    probe.due = 0;
    if (world && entity) following = { world, entity, tracked: world.part(createTracker).track(entity, !!fade) };
  }

  /** Gives nothing while the element is not to be seen. */
  function place(camera: EntityRef | undefined): Placement | undefined {
    const size = space.size();
    if (!size || following?.tracked.locate(point) !== 'shown') return undefined;
    const tracker = following.world.part(createTracker);
    vec3.copy(probe.point, vec3.add(point, point, offset));
    if (!tracker.project(point, size.width / size.height, camera)) return undefined;
    const outside = Math.max(Math.abs(point.x - 0.5), Math.abs(point.y - 0.5)) - 0.5;
    if (inset && outside > 0) return undefined;

    probe.view = tracker.viewOf(camera);
    // A label this far outside the picture cannot reach into it, and needs no ray.
    if (fade && outside > 0.5) return undefined;
    if (fade) following.world.part(createOcclusion)(probe, space.render);
    if (!scaling) return translation(size, 1);
    const natural = tracker.isOrthographic(probe.view) ? 1 : scaling.distance / point.z;
    const scale = clamp(natural, scaling.min, scaling.max);
    const factor = scale.toFixed(3);
    return { ...translation(size, scale), scale: factor, '--anchor-scale': factor, 'z-index': zIndexAt(point.z) };
  }

  function translation({ width, height }: { width: number; height: number }, scale: number): Placement {
    const left = `${(point.x * width).toFixed(1)}px - 50%`;
    const top = `${(point.y * height).toFixed(1)}px - 100%`;
    if (!inset) return { translate: `calc(${left}) calc(${top})` };
    // Percentages are of the element's own size, so the browser does the clamping and no layout is read.
    const spare = (1 - scale) * 50;
    const keptLeft = `clamp(${inset.left}px - ${spare}%, ${left}, ${width - inset.right}px - ${100 - spare}%)`;
    const keptTop = `clamp(${inset.top}px - ${2 * spare}%, ${top}, ${height - inset.bottom}px - 100%)`;
    return {
      translate: `${keptLeft} ${keptTop}`,
      '--anchor-shift-x': `calc((${keptLeft} - (${left})) / ${scale})`,
      '--anchor-shift-y': `calc((${keptTop} - (${top})) / ${scale})`,
    };
  }

  signal.addEventListener('abort', () => follow(undefined, undefined));
  return (lookUp) => {
    const world = space.world();
    follow(world, toRef(world, evaluate(lookUp)));
    const camera = toRef(world, evaluateCamera?.(lookUp));
    const placement = evaluateCamera && !camera ? undefined : place(camera);
    for (const name in placement)
      if (placement[name] !== written?.[name]) element.style.setProperty(name, placement[name]);
    if (!placement !== !written) element.style.visibility = placement ? '' : 'hidden';
    written = placement;
    if (!placement) {
      probe.isOccluded = true;
      probe.due = 0;
    }
    fade?.(probe.isOccluded);
  };
}
