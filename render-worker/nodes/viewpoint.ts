import { MathUtils, PerspectiveCamera } from 'three';
import { Camera } from '../../shared/components/cameras.ts';
import type { Frame } from '../../shared/frames/frame.ts';
import type { WorldPart } from '../stage/world-part.ts';
import { createNodeRecords } from './node-records.ts';

/** The camera that a world is seen through: its own, or one that looks at the origin. */
export interface Viewpoint extends WorldPart {
  readonly camera: PerspectiveCamera;
}

export function createViewpoint(frame: Frame, key: string): Viewpoint {
  const records = createNodeRecords(frame, key, Camera);
  const camera = new PerspectiveCamera();

  const setting = (name: keyof typeof Camera.spec.schema): number =>
    records.count > 0 ? records.field(0, name) : (Camera.spec.defaults[name] as number);

  return {
    camera,
    get moving() {
      return records.moving;
    },
    update: records.update,
    prepare(blend, aspect) {
      if (records.count > 0) records.place(0, camera, blend);
      else {
        camera.position.set(0, 2, 8);
        camera.lookAt(0, 0, 0);
      }
      camera.aspect = aspect;
      camera.fov = widen(setting('fov'), Math.max(1, setting('minAspect') / aspect));
      camera.near = setting('near');
      camera.far = Math.min(setting('far'), farthest);
      camera.updateProjectionMatrix();
      camera.updateMatrixWorld();
    },
    dispose() {},
  };
}

/** Stands in for a `far` of Infinity, with which three's projection is all NaN. */
const farthest = 1e9;

/** The angle, in degrees, that shows `factor` times as much. */
const widen = (fov: number, factor: number): number =>
  2 * MathUtils.radToDeg(Math.atan(Math.tan(MathUtils.degToRad(fov) / 2) * factor));
