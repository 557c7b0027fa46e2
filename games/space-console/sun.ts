/** The way to the sun. The light, the planets and the baked reflections must agree on it. */
export const sun = [-0.3, 0.74, 0.6] as const;
