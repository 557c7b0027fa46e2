import { cameraSchema } from './camera-schema.ts';
import { defineComponent } from './define-component.ts';

/**
 * A view along the entity's forward axis. The camera with the highest `priority` is used. A perspective one sees `fov`
 * degrees from top to bottom, and an orthographic one `size` units. Either widens where the picture would be narrower
 * than `minAspect`, to keep the sides in.
 */
export const Camera = defineComponent('Camera', cameraSchema, {
  defaults: { fov: 50, size: 10, near: 0.1, far: 2000 },
});

/** Where a world with no camera is seen from, as x y z qx qy qz qw: from (0, 2, 8), toward the origin. */
export const defaultCameraPose = [0, 2, 8, -0.12218326369570447, 0, 0, 0.992507556682903];

/**
 * Circles `center`, which is an offset from `target` if there is one. Angles are radians: at a `yaw` and `pitch` of 0
 * the camera is on +Z. `speed` turns it by itself, per second. If `interactive`, the player drags to turn it and
 * uses the wheel or a pinch to zoom, within the limits.
 */
export const OrbitCamera = defineComponent(
  'OrbitCamera',
  {
    target: 'ref',
    center: 'vec3',
    distance: 'f32',
    yaw: 'f64',
    pitch: 'f32',
    speed: 'f32',
    interactive: 'bool',
    minDistance: 'f32',
    maxDistance: 'f32',
    minPitch: 'f32',
    maxPitch: 'f32',
  },
  {
    defaults: { distance: 10, pitch: 0.4, minDistance: 0.1, maxDistance: Infinity, minPitch: -1.5, maxPitch: 1.5 },
  },
);

/**
 * Stays at `offset` from `target` and looks at `lookAt`, also relative to it. With `turnWithTarget` both turn as the
 * target does, for a chase view. It trails by `lag` seconds, and jumps when the target is teleported. `focus` is the
 * point in the world that it is looking at now, and is the engine's to write. The camera should have no `Parent`.
 */
export const FollowCamera = defineComponent(
  'FollowCamera',
  { target: 'ref', offset: 'vec3', lookAt: 'vec3', lag: 'f32', turnWithTarget: 'bool', focus: 'vec3' },
  { defaults: { offset: [0, 5, 10], lag: 0.2 } },
);
