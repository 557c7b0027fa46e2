import { clamp } from 'triptych-engine/shared';
import type { SectionArray, SimPluginContext, World } from 'triptych-engine/sim';
import { Particles } from '../components.ts';
import {
  densitySteps,
  Draw,
  Draws,
  DrawsHeader,
  EffectList,
  Emissions,
  indexSpan,
  Packed,
  Placement,
} from '../sections.ts';
import { maxParticles } from './checks.ts';
import { firstBornSince, poseLength, Row, type EmissionList } from './emission-list.ts';
import type { ParticleState } from './state.ts';

/**
 * Packs the emissions as the shader reads them. Each is cut down to its particles that may be alive, and its times are
 * made relative to the last tick, so 32-bit floats are as exact after a week as after a second.
 */
export class Publisher {
  readonly #world: World;
  readonly #state: ParticleState;
  readonly #draws: SectionArray<Float32Array>;
  readonly #emissions: SectionArray<Float32Array>;
  /** How many emissions this `publish` has packed. */
  #packed = 0;

  constructor({ world, section }: SimPluginContext, state: ParticleState) {
    this.#world = world;
    this.#state = state;
    this.#draws = section(Draws);
    this.#emissions = section(Emissions);
    section(EffectList).set(state.lists.map(({ effect }) => effect));
  }

  /** How many of an effect's particles are drawn. */
  count(list: EmissionList): number {
    return this.#visit(list, undefined);
  }

  publish(): void {
    const { lists } = this.#state;
    const draws = this.#draws;
    const emissions = this.#emissions;
    let held = 0;
    for (let i = 0; i < lists.length; i++) if (this.count(lists[i]) > 0) held += lists[i].end / Row.length;
    // With nothing to draw the sections stay as they are, so the world is not drawn again.
    draws.resize(held > 0 ? DrawsHeader.length + lists.length * Draw.length : 0);
    emissions.resize(held * Packed.length);
    if (held === 0) return;

    draws.data[DrawsHeader.delta] = this.#world.time.delta;
    draws.data[DrawsHeader.density] = this.#density();
    this.#packed = 0;
    for (let i = 0, at = DrawsHeader.length; i < lists.length; i++, at += Draw.length) {
      const first = this.#packed;
      draws.data[at + Draw.firstEmission] = first;
      draws.data[at + Draw.particles] = this.#visit(lists[i], emissions.data);
      draws.data[at + Draw.emissions] = this.#packed - first;
    }
    draws.touch();
    emissions.touch();
  }

  /** In steps. */
  #density(): number {
    return clamp(Math.ceil(this.#world.resource(Particles).density * densitySteps) || 0, 0, densitySteps);
  }

  /** Returns how many of a list's particles are drawn. Given `out`, it packs the emissions that have any. */
  #visit({ rows, end, effect }: EmissionList, out: Float32Array | undefined): number {
    if (end === 0) return 0;
    const density = this.#density();
    const oldestBirth = this.#state.earliestShown - effect.life[1];
    let drawn = 0;
    for (let at = 0; at < end && drawn < maxParticles; at += Row.length) {
      const first = firstBornSince(rows, at, oldestBirth);
      const after = Math.ceil(rows[at + Row.endPhase]);
      // Thinning keeps the indices `floor(k * densitySteps / density)`, for each whole k.
      const firstKept = Math.ceil((first * density) / densitySteps);
      const kept = Math.ceil((after * density) / densitySteps) - firstKept;
      if (!(kept > 0)) continue;
      if (out) {
        const to = this.#packed++ * Packed.length;
        out[to + Packed.drawnBefore] = drawn;
        out[to + Packed.remainder] = firstKept * densitySteps - first * density;
        this.#pack(rows, at, first, after - first, out, to);
      }
      drawn += kept;
    }
    return Math.min(drawn, maxParticles);
  }

  /** Packs the `count` particles of a row that start at index `first`. */
  #pack(rows: Float64Array, at: number, first: number, count: number, out: Float32Array, to: number): void {
    const startPhase = rows[at + Row.startPhase];
    const interval = rows[at + Row.interval];
    const placement = rows[at + Row.placement];
    out[to + Packed.seed] = rows[at + Row.seed];
    out[to + Packed.firstIndex] = first % indexSpan;
    out[to + Packed.age] = this.#world.time.elapsed - rows[at + Row.start] - (first - startPhase) * interval;
    out[to + Packed.interval] = interval;
    out[to + Packed.step] = count > 1 ? 1 / (count - 1) : 0;
    out[to + Packed.placement] = placement;
    out[to + Packed.scale] = rows[at + Row.scale];
    out[to + Packed.tint] = rows[at + Row.tint];

    const span = rows[at + Row.endPhase] - startPhase;
    const atFirst = placement === Placement.atBirth ? (first - startPhase) / span : 0;
    const atLast = placement === Placement.atBirth ? (first + count - 1 - startPhase) / span : 1;
    for (let i = 0; i < poseLength; i++) {
      const from = rows[at + Row.from + i];
      const change = rows[at + Row.to + i] - from;
      out[to + (i < 3 ? Packed.fromPosition + i : Packed.fromRotation + i - 3)] = from + change * atFirst;
      out[to + (i < 3 ? Packed.toPosition + i : Packed.toRotation + i - 3)] = from + change * atLast;
    }
  }
}
