import type { Color, Vec3 } from 'triptych-engine/shared';

export interface BurstOptions {
  /** Where the shape's +Y points. By default that is toward `to`, or else up. */
  direction?: Readonly<Vec3>;
  /** In place of the effect's own. */
  count?: number;
  /** Multiplies the effect's sizes, speeds and gravity. */
  scale?: number;
  /** Multiplies its colours. */
  tint?: Color;
  /** Spreads the particles along the line to this point. Those of an effect with `beam` each span all of it. */
  to?: Readonly<Vec3>;
}

/** What `world.use(particles)` gives. */
export interface ParticlesApi {
  /** Sets off an effect once, at a point in the world. It costs the same for any number of particles. */
  burst(effect: string, point: Readonly<Vec3>, options?: BurstOptions): void;
  /**
   * How many particles of one effect, or of all, are drawn. One counts until the end of the longest `life` that its
   * effect allows, and for a tick or two more, as the picture is behind the sim.
   */
  count(effect?: string): number;
}
