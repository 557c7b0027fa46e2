/** What the engine's picture and the one made of Meshes have in common. */

export const view = { fov: 42, position: { x: 0, y: 15, z: 18.5 }, target: { x: 0, y: -1.4, z: 0 } };
export const sky = { color: 0xffffff, groundColor: 0x555577, intensity: 0.65 };
export const sun = { position: { x: 2, y: 6, z: 4 }, intensity: 0.5 };

export const orb = { radius: 0.45, segments: 16, color: 0xffffff };
export const ring = { radius: 0.8, tube: 0.11, segments: 24, color: 0xffc65c };
/** How high the orb and the ring float. */
export const hover = 1.2;

/** Beads cover the same share of the field, however many there are. */
export const beadRadius = (count: number): number => 8.5 / Math.sqrt(Math.max(count, 500));
