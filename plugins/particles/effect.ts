import type { Color } from 'triptych-engine/shared';

/** One number, or the least and the most, between which each particle draws its own. */
type Range = number | readonly [min: number, max: number];

/** One value, or up to 16 that are spread evenly from a particle's birth to its death. */
type Curve<Value> = Value | readonly Value[];

/** Where particles start and which way they fly. Its +Y is an emitter's +Y, or a burst's `direction`. */
export type EffectShape =
  /** They fly every way. */
  | { type: 'point' }
  /** They start anywhere inside it, and fly outward. */
  | { type: 'sphere' | 'hemisphere'; radius: number }
  /** They start on a disc, and fly up to `angle` radians away from +Y. */
  | { type: 'cone'; angle: number; radius?: number }
  /** It lies across Y. They start on its rim, and fly outward. */
  | { type: 'ring'; radius: number }
  /** It lies across Y. They start anywhere on it, and fly along +Y. */
  | { type: 'disc'; radius: number }
  /** They start anywhere inside its whole `size`, and fly along +Y. */
  | { type: 'box'; size: readonly [x: number, y: number, z: number] }
  /** It lies along X. They start anywhere on it, and fly along +Y. */
  | { type: 'line'; length: number };

/** How one kind of particle is born, moves and looks. Lengths are in world units, and times in seconds. */
export interface Effect {
  /** Particles in a second from an `Emitter`; 20 by default. */
  rate?: number;
  /** Particles in a burst; 20 by default. */
  count?: number;
  /** A new `Emitter` starts as if it had always been running. */
  prewarm?: boolean;
  /** A point by default. */
  shape?: EffectShape;
  /** With `local`, an emitter carries its particles along. By default it leaves them behind in the `world`. */
  space?: 'world' | 'local';

  /** 1 by default. */
  life?: Range;
  /** At birth; 1 by default. */
  speed?: Range;
  /** The width of its sprite; 0.2 by default. */
  size?: Range;
  /** Radians in a second. With this, each also starts at an angle of its own. */
  spin?: Range;
  /** An acceleration downward, so that a negative one lifts; or one along the world's X, Y and Z, for a wind. */
  gravity?: number | readonly [x: number, y: number, z: number];
  /** Slows them in proportion to their speed. With 1, a second leaves 37% of it. */
  drag?: number;

  /** White by default. */
  color?: Curve<Color>;
  /** Multiplies the colour. Above 1, it blooms. */
  intensity?: Curve<number>;
  /** `[1, 0]` by default, which fades out. */
  opacity?: Curve<number>;
  /** Multiplies the `size`. */
  sizeOverLife?: Curve<number>;
  /** Draws each as a streak over the way that it came in this many seconds. */
  stretch?: number;
  /** In a burst that has a `to`, each spans the whole way there, and `size` is its thickness. */
  beam?: boolean;
  /** One of the scene's `assets`. Without it, a particle is a soft round dot. */
  texture?: string;
  /**
   * Cuts the texture into frames, read as text is. A particle plays them over its `life`, which is the default, or
   * keeps a `random` one.
   */
  sheet?: { columns: number; rows: number; frame?: 'life' | 'random' };
  /** `additive` adds light, as fire does. `normal`, the default, covers what is behind, as smoke does. */
  blending?: 'normal' | 'additive';
  /** The render layers that it is in, with spaces between them; `default` by default. */
  layers?: string;
}

/** A game's effects by name, for `particles.with`. */
export type Effects = Readonly<Record<string, Effect>>;
