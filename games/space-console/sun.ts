/** The way to the sun. The light, the planets and the baked reflections must agree on it. */
export const sun = [0.02, 0.7, -0.71] as const;
