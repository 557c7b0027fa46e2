export const lens = { fov: 30, near: 2, far: 120 };

/** A wide picture keeps room for the panel at the side. In a tall one the board fills the width, seen from higher up. */
export const framing = {
  landscape: { minAspect: 1.77, orbit: { center: [0, -0.6, 0], distance: 20.5, pitch: 0.88 } },
  portrait: { minAspect: 1.03, orbit: { center: [0, -1.4, 0], distance: 21.3, pitch: 1.04 } },
} as const;
