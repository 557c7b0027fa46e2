import type { SimPluginContext } from 'triptych-engine/sim';
import { indexSpan, type PlainEffect } from '../sections.ts';
import { refuse } from './checks.ts';
import { EmissionList, type SavedEmissions } from './emission-list.ts';

interface Counters {
  /** Bursts fired and emitters started. It seeds each, so the world's random numbers are left alone. */
  started: number;
  /** Emissions that found their effect's list full. */
  dropped: number;
}

export interface SavedState extends Counters {
  lastRun: number;
  lists: Map<string, SavedEmissions>;
}

/** The emissions of all effects in one world. */
export class ParticleState {
  /** One for each effect that the scene has the texture for, in the manifest's order. */
  readonly lists: readonly EmissionList[];
  readonly counters: Counters = { started: 0, dropped: 0 };
  /** The world's time when the plugin's System last ran. */
  lastRun = 0;
  readonly #context: SimPluginContext;
  readonly #effects: readonly PlainEffect[];
  readonly #byName: ReadonlyMap<string, EmissionList>;

  constructor(context: SimPluginContext, effects: readonly PlainEffect[]) {
    this.#context = context;
    this.#effects = effects;
    const usable = effects.filter(({ texture }) => !texture || context.assets[texture]?.kind === 'texture');
    this.lists = usable.map((effect) => new EmissionList(effect));
    this.#byName = new Map(this.lists.map((list) => [list.effect.name, list]));
  }

  /**
   * When anything new is born: the end of the last whole tick. The pictures of the next one start from there, so a burst
   * shows with the first picture that shows its cause.
   */
  get now(): number {
    const { elapsed, delta } = this.#context.world.time;
    // A mode may have kept the System from running.
    return Math.max(this.lastRun, elapsed - delta);
  }

  /** The earliest time that a picture may still show. The blend between two ticks runs up to half a tick past its ends. */
  get earliestShown(): number {
    const { elapsed, delta } = this.#context.world.time;
    return elapsed - 1.5 * delta;
  }

  listOf(effect: string): EmissionList {
    return this.#byName.get(effect) ?? this.#refuse(effect);
  }

  nextSeed(): number {
    return this.counters.started++ % indexSpan;
  }

  /** As the list's `add`, and counts a failure. */
  add(list: EmissionList): number {
    const at = list.add();
    if (at < 0) this.counters.dropped++;
    return at;
  }

  save(): SavedState {
    const lists = new Map(this.lists.map((list) => [list.effect.name, list.save()]));
    return { ...this.counters, lastRun: this.lastRun, lists };
  }

  /** The particles of an effect that the game no longer has are left out. */
  restore(saved: SavedState | undefined): void {
    this.lastRun = saved?.lastRun ?? this.#context.world.time.elapsed;
    if (!saved) return;
    this.counters.started = saved.started;
    this.counters.dropped = saved.dropped;
    for (const [name, emissions] of saved.lists) this.#byName.get(name)?.restore(emissions);
  }

  #refuse(name: string): never {
    const texture = this.#effects.find((effect) => effect.name === name)?.texture;
    if (texture) {
      const scene = `the \`assets\` of scene "${this.#context.scene}"`;
      refuse('UNKNOWN_ASSET', `Effect "${name}" needs the texture "${texture}". Add it to ${scene}.`);
    }
    const known = this.#effects.map((effect) => `"${effect.name}"`).join(', ') || 'none';
    return refuse(
      'UNKNOWN_LOOK',
      `There is no effect "${name}". Add it to \`particles.with({ … })\`. Known: ${known}.`,
    );
  }
}
