/** The sun's bearing, in radians east of north. The light, the sky and the baked shading must agree on it. */
export const sunBearing = -0.5;

/** The way to the sun's light. It is higher than the disc in the sky, or the whole fort would lie in shadow. */
export const sun = { x: -0.45, y: 0.34, z: -0.825 };
