/** The sections of main's frames that say where the camera and the tracked entities are. */

/** Whether a tracked entity still exists, and whether it is drawn. */
export const Visibility = { gone: 0, shown: 1, hidden: 2 } as const;

/** All these sections but `views` and `descendants` hold doubles. `Timing` and `Node` are as in the render worker's frames. */
export function trackingKeys(world: number) {
  return {
    timing: `${world}:timing`,
    /** A `Node` record with the `Camera`'s fields for each view: the default camera's, if the world has none. */
    camera: `${world}:camera`,
    /** A `ViewInfo[]` value, in the same order. It is empty if no view has a viewport or layers. */
    views: `${world}:views`,
    /** For each slot, the ref that main asked for, and its `Visibility`. */
    asked: `${world}:asked`,
    /** For each slot, a `Node` record with no fields. */
    poses: `${world}:poses`,
    /** A value: for each slot, the refs of the entity's descendants if main asked for those, and otherwise none. */
    descendants: `${world}:descendants`,
  };
}
