export const lens = { fov: 30, near: 2, far: 120 };

export const orbit = { center: [0, -0.45, 0], distance: 20.5, pitch: 0.96 } as const;

/** On a wide screen the picture keeps room for the panel at the side. On a tall one the board fills the width. */
export const minAspect = { landscape: 1.75, portrait: 1.02 };
