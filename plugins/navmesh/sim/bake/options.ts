import { refuse } from '../limits.ts';

/** The agent to bake for. Lengths are in metres. */
export interface BakeOptions {
  /** How far the mesh keeps from walls, ledges and obstacles: 0.35 by default. */
  radius?: number;
  /** The headroom that it needs: 1.8 by default. */
  height?: number;
  /** The highest step that it climbs: 0.35 by default. */
  stepHeight?: number;
  /** The steepest slope that it climbs, in radians: π/4 by default. */
  maxSlope?: number;
  /** The width of the cells that the level is sampled in: half the radius by default. Smaller is truer, and slower to bake. */
  cellSize?: number;
}

const ranges = {
  radius: [0.01, 100],
  height: [0.05, 1000],
  stepHeight: [0, 1000],
  maxSlope: [0, 1.5],
  cellSize: [0.005, 100],
};

export function withDefaults(options: BakeOptions): Required<BakeOptions> {
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(ranges, name));
  if (unknown)
    refuse(`A bake has no option "${unknown}". Its options: ${Object.keys(ranges).join(', ')}.`, 'BAD_ARGUMENT');
  const { radius = 0.35, height = 1.8, stepHeight = 0.35, maxSlope = Math.PI / 4, cellSize = radius / 2 } = options;
  const whole = { radius, height, stepHeight, maxSlope, cellSize };
  for (const [name, value] of Object.entries(whole)) {
    const [min, max] = ranges[name as keyof typeof ranges];
    if (typeof value === 'number' && value >= min && value <= max) continue;
    const unit = name === 'maxSlope' ? ' radians' : '';
    refuse(`A bake's \`${name}\` must be from ${min} to ${max}${unit}, not ${value}.`, 'BAD_ARGUMENT');
  }
  if (stepHeight >= height) refuse("A bake's `stepHeight` must be less than its `height`.", 'BAD_ARGUMENT');
  return whole;
}
