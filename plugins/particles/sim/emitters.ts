import { Hidden, type Entity } from 'triptych-engine/shared';
import type { SimPluginContext, Table } from 'triptych-engine/sim';
import { Emitter } from '../components.ts';
import { Placement } from '../sections.ts';
import { check, color, extent, maxParticles } from './checks.ts';
import { poseLength, Row, type EmissionList } from './emission-list.ts';
import type { ParticleState } from './state.ts';

/** What is kept of one emitter from tick to tick. */
export interface Stream {
  effect: string;
  seed: number;
  /** How many particles it has given off, with the fraction of the next. */
  phase: number;
  /** The id of the emission that covers its last tick, or 0. */
  emission: number;
  /** Where it was when that tick began, and when it ended. */
  from: number[];
  to: number[];
}

/** How far an emitter may stray from an emission's straight line before it needs another, in particles' sizes. */
const tolerance = 0.05;
/** An emission that ends more seconds than this before a tick has missed one. Less is rounding. */
const longestGap = 1e-4;

/**
 * Turns `Emitter`s into emissions. One that stands still or moves evenly lengthens a single emission, so it takes the
 * same memory at any rate and for any life. One that turns or swerves adds an emission in each tick that has a birth.
 */
export class Emitters {
  streams = new Map<Entity, Stream>();
  readonly #context: SimPluginContext;
  readonly #state: ParticleState;
  readonly #table: Table<typeof Emitter.spec.schema>;
  readonly #hidden: Table;
  readonly #effectOf: (entity: Entity) => string;
  readonly #oneEntity = new Int32Array(1);
  readonly #pose = new Float64Array(10);
  /**
   * The present tick's times, and the present emitter's output in it. They are not arguments, since V8 boxes a fraction
   * that is one.
   */
  readonly #step = { now: 0.5, delta: 0.5, start: 0.5, interval: 0.5, endPhase: 0.5 };

  constructor(context: SimPluginContext, state: ParticleState) {
    this.#context = context;
    this.#state = state;
    this.#table = context.table(Emitter);
    this.#hidden = context.table(Hidden);
    this.#effectOf = this.#table.textOf('effect');

    context.observe(Emitter, { remove: (entity) => void this.streams.delete(entity) });
    context.validate(
      Emitter,
      ({ effect, rate = 1, scale = 1, tint = 0 }, _entity, together) => {
        if (effect !== undefined || together) state.listOf(effect ?? '');
        check(rate, extent, "An Emitter's `rate`");
        check(scale, extent, "An Emitter's `scale`");
        check(tint, color, "An Emitter's `tint`");
      },
      { restored: true },
    );
  }

  tick(delta: number): void {
    const entities = this.#context.world.query(Emitter);
    this.#step.now = this.#state.now;
    this.#step.delta = delta;
    for (let i = 0; i < entities.length; i++) this.#advance(entities[i]);
    const { lists } = this.#state;
    for (let i = 0; i < lists.length; i++) this.#carry(lists[i]);
  }

  #advance(entity: Entity): void {
    const effect = this.#effectOf(entity);
    const list = this.#state.listOf(effect);
    let stream = this.streams.get(entity);
    const isNew = stream?.effect !== effect;
    if (!stream || isNew) {
      stream = { effect, seed: this.#state.nextSeed(), phase: 0, emission: 0, from: [], to: [] };
      this.streams.set(entity, stream);
    }
    this.#follow(entity, stream, isNew || this.#context.poses.teleported.has(entity));

    const rate = Math.min(list.effect.rate * this.#table.columns.rate[entity], maxParticles);
    if (!(rate > 0) || this.#isHidden(entity)) {
      stream.emission = 0;
      return;
    }
    const headStart = isNew && list.effect.prewarm ? list.effect.life[1] : 0;
    const step = this.#step;
    step.start = step.now - headStart;
    step.interval = 1 / rate;
    step.endPhase = stream.phase + rate * (headStart + step.delta);
    if (!this.#lengthen(list, entity, stream)) this.#begin(list, entity, stream);
    stream.phase = step.endPhase;
  }

  #follow(entity: Entity, { from, to }: Stream, jumped: boolean): void {
    const pose = this.#pose;
    this.#oneEntity[0] = entity;
    this.#context.poses.read(this.#oneEntity, pose);
    for (let i = 0; i < poseLength; i++) {
      from[i] = jumped ? pose[i] : to[i];
      to[i] = pose[i];
    }
  }

  #isHidden(entity: Entity): boolean {
    const { parents } = this.#context.poses;
    for (let at = entity; at; at = parents[at]) if (this.#hidden.has(at)) return true;
    return false;
  }

  /** Has the stream's emission cover this tick too, if that describes it well enough. */
  #lengthen(list: EmissionList, entity: Entity, stream: Stream): boolean {
    const { now, interval, endPhase } = this.#step;
    const at = list.find(stream.emission);
    if (at < 0) return false;
    const { rows, effect } = list;
    const { scale, tint } = this.#table.columns;
    const placement = placementOf(list);
    if (rows[at + Row.interval] !== interval || rows[at + Row.placement] !== placement) return false;
    if (rows[at + Row.scale] !== scale[entity] || rows[at + Row.tint] !== tint[entity]) return false;
    const startPhase = rows[at + Row.startPhase];
    const span = rows[at + Row.endPhase] - startPhase;
    if (now - (rows[at + Row.start] + span * interval) > longestGap) return false;

    if (placement === Placement.atBirth) {
      const from = at + Row.from;
      const to = at + Row.to;
      const growth = (endPhase - startPhase) / span;
      const slack = tolerance * effect.size[1] * scale[entity];
      for (let i = 0; i < 3; i++) {
        const predicted = rows[from + i] + (rows[to + i] - rows[from + i]) * growth;
        if (!(Math.abs(predicted - stream.to[i]) <= slack)) return false;
      }
      for (let i = 3; i < poseLength; i++) {
        if (rows[from + i] !== stream.to[i] || rows[to + i] !== stream.to[i]) return false;
      }
      // The line is drawn out, not bent, so no particle that was born on it moves.
      for (let i = 0; i < 3; i++) rows[to + i] = rows[from + i] + (rows[to + i] - rows[from + i]) * growth;
    }
    rows[at + Row.endPhase] = endPhase;
    return true;
  }

  /** Starts a new emission for this tick, if a particle is born in it. */
  #begin(list: EmissionList, entity: Entity, stream: Stream): void {
    const { start, interval, endPhase } = this.#step;
    stream.emission = 0;
    const hasBirth = Math.ceil(stream.phase) < endPhase;
    const at = hasBirth ? this.#state.add(list) : -1;
    if (at < 0) return;
    const { rows } = list;
    stream.emission = rows[at + Row.id];
    rows[at + Row.seed] = stream.seed;
    rows[at + Row.entity] = entity;
    rows[at + Row.placement] = placementOf(list);
    rows[at + Row.start] = start;
    rows[at + Row.interval] = interval;
    rows[at + Row.startPhase] = stream.phase;
    rows[at + Row.endPhase] = endPhase;
    rows[at + Row.scale] = this.#table.columns.scale[entity];
    rows[at + Row.tint] = this.#table.columns.tint[entity];
    writePoses(rows, at, stream);
  }

  /** Moves the particles that emitters carry. Those of one that has gone stay where it left them. */
  #carry({ rows, end }: EmissionList): void {
    for (let at = 0; at < end; at += Row.length) {
      if (rows[at + Row.placement] !== Placement.carried) continue;
      const stream = this.streams.get(rows[at + Row.entity]);
      if (stream?.seed === rows[at + Row.seed]) writePoses(rows, at, stream);
      else rows.copyWithin(at + Row.from, at + Row.to, at + Row.to + poseLength);
    }
  }
}

const placementOf = ({ effect }: EmissionList): number =>
  effect.space === 'local' ? Placement.carried : Placement.atBirth;

function writePoses(rows: Float64Array, at: number, { from, to }: Stream): void {
  let dot = 0;
  for (let i = 3; i < poseLength; i++) dot += from[i] * to[i];
  for (let i = 0; i < poseLength; i++) {
    // A quaternion and its negative are one rotation. The nearer one makes the blend take the short way.
    rows[at + Row.from + i] = i >= 3 && dot < 0 ? -from[i] : from[i];
    rows[at + Row.to + i] = to[i];
  }
}
