export const lens = { fov: 30, near: 2, far: 120 };

export const orbit = { center: [0, -0.6, 0], distance: 20.5 } as const;

/** A wide picture keeps room for the panel at the side. In a tall one the board fills the width, seen from higher up. */
export const framing = {
  landscape: { minAspect: 1.77, pitch: 0.88 },
  portrait: { minAspect: 1.03, pitch: 1.04 },
};
