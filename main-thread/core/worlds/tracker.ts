import { cameraSchema } from '../../../shared/components/camera-schema.ts';
import type { EntityRef } from '../../../shared/components/entity-ref.ts';
import { fail } from '../../../shared/errors/triptych-error.ts';
import { blendAt, Node, Timing } from '../../../shared/frames/render-sections.ts';
import { trackingKeys, Visibility } from '../../../shared/frames/tracking-sections.ts';
import { contains, fitViewport, wholeCanvas, type ViewInfo } from '../../../shared/frames/views.ts';
import { quat, type Quat } from '../../../shared/math/quat.ts';
import { lerp } from '../../../shared/math/scalar.ts';
import { vec3, type Vec3 } from '../../../shared/math/vec3.ts';
import type { Clock } from '../../../shared/threads/clock.ts';
import type { Tracked, Tracker } from '../../api/world-handle.ts';
import type { SimLink } from '../../platform/workers/sim-link.ts';
import type { WorldLink } from './worlds.ts';

const maxTracked = 1000;

const cameraFields = Object.keys(cameraSchema);
const cameraLength = Node.fields + cameraFields.length;

export interface TrackedTree extends Tracked {
  /** The refs of the entity and, if it is tracked with them, of its descendants. */
  tree(): number[];
}

/** What labels need beyond what plugins get. */
export interface LabelTracker extends Tracker {
  track(entity: EntityRef, withDescendants?: boolean): TrackedTree;
  /** A camera's place among the views, or -1 if it draws none. */
  viewOf(camera: EntityRef | undefined): number;
  isOrthographic(view: number): boolean;
}

/** For `WorldLink.part`. */
export function createTracker({ id, send }: WorldLink, sim: Pick<SimLink, 'frame'>, clock: Clock): LabelTracker {
  const keys = trackingKeys(id);
  /** The sim publishes them by slot, so no search is needed. A free slot has no users. */
  const slots: { ref: number; users: number }[] = [];
  const eye = vec3.create();
  const turn = quat.create();
  const lastTurn = quat.create();
  const rectangle = wholeCanvas();

  const blend = (): number =>
    blendAt(clock.now(), sim.frame.double(keys.timing, Timing.start), sim.frame.double(keys.timing, Timing.duration));

  function readPosition(out: Vec3, key: string, record: number): void {
    const t = blend();
    const along = (axis: number): number =>
      lerp(
        sim.frame.double(key, record + Node.previous + axis),
        sim.frame.double(key, record + Node.current + axis),
        t,
      );
    vec3.set(out, along(0), along(1), along(2));
  }

  function readRotation(out: Quat, pose: number): Quat {
    const part = (index: number): number => sim.frame.double(keys.camera, pose + 3 + index);
    return quat.set(out, part(0), part(1), part(2), part(3));
  }

  function cameraPose(position: Vec3, rotation: Quat, view = 0): void {
    const record = view * cameraLength;
    readPosition(position, keys.camera, record);
    readRotation(lastTurn, record + Node.previous);
    quat.slerp(rotation, lastTurn, readRotation(rotation, record + Node.current), blend());
  }

  const settingOf = (view: number, name: keyof typeof cameraSchema): number =>
    sim.frame.double(keys.camera, view * cameraLength + Node.fields + cameraFields.indexOf(name));
  const isOrthographic = (view: number): boolean =>
    cameraSchema.projection[settingOf(view, 'projection')] === 'orthographic';
  const viewInfos = (): ViewInfo[] => (sim.frame.value(keys.views) ?? []) as ViewInfo[];

  /** Turns a point of the world into one of a view's own rectangle. Returns whether it is in front. */
  function projectInView(point: Vec3, aspect: number, view: number): boolean {
    const setting = (name: keyof typeof cameraSchema): number => settingOf(view, name);
    cameraPose(eye, turn, view);
    const { x, y, z } = vec3.rotate(point, vec3.subtract(point, point, eye), quat.invert(turn, turn));
    const halfHeight = isOrthographic(view) ? setting('size') / 2 : -z * Math.tan((setting('fov') * Math.PI) / 360);
    const height = 2 * halfHeight * Math.max(1, setting('minAspect') / aspect);
    vec3.set(point, 0.5 + x / (height * aspect), 0.5 - y / height, -z);
    return -z >= setting('near') && -z <= setting('far');
  }

  function viewOf(camera: EntityRef | undefined): number {
    if (!camera) return 0;
    let view = (viewInfos().length || 1) - 1;
    while (view >= 0 && sim.frame.double(keys.camera, view * cameraLength + Node.entity) !== camera) view--;
    return view;
  }

  return {
    cameraPose,
    viewOf,
    isOrthographic,
    track(entity, withDescendants) {
      const ref = entity * (withDescendants ? -1 : 1);
      let index = slots.findIndex((slot) => slot.users > 0 && slot.ref === ref);
      if (index < 0) {
        index = slots.findIndex((slot) => slot.users === 0);
        if (index < 0) index = slots.length;
        if (index === maxTracked)
          fail('LIMIT_EXCEEDED', `Labels and sounds can follow ${maxTracked} entities at once.`);
        slots[index] = { ref, users: 0 };
        send({ type: 'track', slot: index, ref });
      }
      const slot = slots[index];
      let released = false;
      slot.users++;
      return {
        locate(out) {
          if (sim.frame.double(keys.asked, index * 2) !== ref) return 'pending';
          const visibility = sim.frame.double(keys.asked, index * 2 + 1);
          if (visibility === Visibility.gone) return 'gone';
          readPosition(out, keys.poses, index * Node.fields);
          return visibility === Visibility.hidden ? 'hidden' : 'shown';
        },
        tree: () => [entity, ...((sim.frame.value(keys.descendants) as number[][] | undefined)?.[index] ?? [])],
        release() {
          if (!released && --slot.users === 0) send({ type: 'track', slot: index, ref: 0 });
          released = true;
        },
      };
    },
    project(point, aspect, camera) {
      const views = viewInfos();
      const view = viewOf(camera);
      if (view < 0) return false;
      const { x, y, width, height } = fitViewport(rectangle, views[view]?.viewport, aspect);
      if (!projectInView(point, (aspect * width) / height, view)) return false;
      point.x = x + point.x * width;
      point.y = y + point.y * height;
      if (views[view]?.viewport && !contains(rectangle, point.x, point.y)) return false;
      for (let above = view + 1; above < views.length; above++) {
        const { viewport } = views[above];
        if (viewport!.background === 'none') continue;
        if (contains(fitViewport(rectangle, viewport, aspect), point.x, point.y)) return false;
      }
      return true;
    },
  };
}
