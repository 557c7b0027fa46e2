import {
  $internal,
  addComponent,
  addEntity,
  createEntityIndex,
  hasComponent,
  removeComponent,
  removeEntity,
} from 'bitecs';
import { dequal } from 'dequal';
import type { ComponentInit, ComponentSpec } from '../../shared/components/define-component.ts';
import {
  firstStampOf,
  indexOfRef,
  makeRef,
  refSpan,
  type Entity,
  type EntityRef,
} from '../../shared/components/entity-ref.ts';
import { Transform } from '../../shared/components/spatial.ts';
import { fail } from '../../shared/errors/triptych-error.ts';
import { findEdges, findRuns } from '../snapshots/find-runs.ts';
import { captureTable, loadTable } from '../snapshots/tables.ts';
import { createEcs } from './create-ecs.ts';
import { Store, type Change } from './store.ts';
import { Strings } from './strings.ts';

const State = { free: 0, alive: 1, retired: 2 } as const;

export interface EntitiesOptions {
  worldId: number;
  scene: string;
  capacity: number;
  memory: new (byteLength: number) => ArrayBufferLike;
}

/**
 * Which entities exist and what they have. bitecs allots the ids and holds the membership; the data is in our stores.
 *
 * A despawned entity is *retired* until the end of the turn (one System's run, or one command): it has nothing and
 * matches nothing, but keeps its id. A loop that still has it ahead then meets a dead entity, never its successor.
 * A *pinned* entity stays retired for longer, until whatever still has to speak of it has done so.
 */
export class Entities {
  readonly capacity: number;
  readonly strings = new Strings();
  readonly stores: Store[] = [];
  readonly storeWatchers: ((store: Store) => void)[] = [];
  /** The ref of each index's latest occupant. */
  readonly refs: Float64Array;
  readonly generations: Uint32Array;
  readonly ids: ReturnType<typeof createEntityIndex> = createEntityIndex();
  /** How many trigger exits are owed for each entity. */
  readonly pins: Uint32Array;
  /** Must leave no retired entity pinned. It is called when a spawn can get no other id. */
  unpinRetired = (): void => {};
  turn = 1;
  readonly #options: EntitiesOptions;
  readonly #ecs = createEcs(this.ids);
  readonly #states: Uint8Array;
  readonly #retired: Entity[] = [];
  /** What each pinned, retired entity had. Its last values can still be read, so they are part of a snapshot. */
  readonly #had = new Map<Entity, Store[]>();
  readonly #bySpec = new WeakMap<ComponentSpec, Store>();
  readonly #firstStamp: number;

  constructor(options: EntitiesOptions) {
    this.#options = options;
    this.capacity = options.capacity;
    this.refs = new Float64Array(options.capacity + 1);
    this.generations = new Uint32Array(options.capacity + 1);
    this.pins = new Uint32Array(options.capacity + 1);
    this.#states = new Uint8Array(options.capacity + 1);
    this.#firstStamp = firstStampOf(options.worldId);
  }

  get count(): number {
    return this.ids.aliveCount - this.#retired.length;
  }

  get retired(): readonly Entity[] {
    return this.#retired;
  }

  /** Components are matched by name, since one that comes from main is a copy. */
  store(spec: ComponentSpec): Store {
    let store = this.#bySpec.get(spec);
    if (store) return store;
    if (!spec?.name) fail('BAD_ARGUMENT', 'Expected a component, such as Transform.');
    store = this.#named(spec.name) ?? this.#createStore(spec);
    if (store.inherited) this.#redefine(store, spec);
    if (!dequal(store.spec, spec)) {
      fail('DUPLICATE_NAME', `Two different components are named "${spec.name}". Rename one, or define it once.`);
    }
    this.#bySpec.set(spec, store);
    return store;
  }

  /**
   * The store for a saved component. There is no registry to say how the game defines it now, so it keeps its saved
   * definition until some code first uses it.
   */
  inherit(spec: ComponentSpec): Store {
    return this.#named(spec.name) ?? Object.assign(this.#createStore(spec), { inherited: true });
  }

  declare(spec: ComponentSpec): void {
    if (this.#named(spec.name)?.inherited) this.store(spec);
  }

  /** Gives a new world the entities of an image, with no components. */
  allot(generations: Uint32Array, free: Int32Array): void {
    const { scene, capacity } = this.#options;
    if (generations.length - 1 > capacity) {
      fail(
        'WORLD_FULL',
        `Scene "${scene}" needs a \`capacity\` of ${generations.length - 1} to be restored, not ${capacity}.`,
      );
    }
    for (let entity = 1; entity < generations.length; entity++) {
      this.generations[entity] = generations[entity] - 1;
      this.#allotOne();
    }
    for (const entity of free.toReversed()) this.#free(entity);
  }

  /** Adds a component, and leaves its row as it is. */
  join(entity: Entity, store: Store): void {
    notify(store, entity, addComponent(this.#ecs, entity, store.token) ? 'add' : 'set');
  }

  /** The entities whose rows in a store are state, as a `TableImage` lists them. */
  runsOf(store: Store): Int32Array {
    return this.runsOfEach([store])[0];
  }

  /** Looks at each entity once, however many stores there are. */
  runsOfEach(stores: readonly Store[]): Int32Array[] {
    // bitecs's own masks, as asking it about each entity would be most of the cost of a snapshot.
    const { componentMap, entityMasks } = this.#ecs[$internal];
    const bitOf = (store: Store) => componentMap.get(store.token) ?? { generationId: 0, bitflag: 0 };
    const masks = this.#had.size > 0 ? entityMasks.map((generation) => generation.slice()) : entityMasks;
    for (const [entity, had] of this.#had) {
      for (const { generationId, bitflag } of had.map(bitOf)) masks[generationId][entity] |= bitflag;
    }
    const edges = masks.map((generation) => findEdges(generation, this.ids.maxId));
    return stores
      .map(bitOf)
      .map(({ generationId, bitflag }) => findRuns(masks[generationId], edges[generationId], bitflag));
  }

  isAlive(entity: Entity): boolean {
    return this.#states[entity] === State.alive;
  }

  /** Throws for what is no entity. Returns false for a retired one, to which writes are dropped. */
  expect(entity: Entity): boolean {
    const state = this.#states[entity];
    if (state) return state === State.alive;
    refuseRef(entity);
    if (entity === undefined)
      fail('DEAD_ENTITY', 'The entity is undefined. Did world.find or world.resolve find nothing?');
    return fail('DEAD_ENTITY', `There is no entity ${entity}. Across ticks, keep world.ref(entity) and resolve it.`);
  }

  resolve(ref: number | null): Entity | undefined {
    const entity = indexOfRef(ref ?? 0);
    return this.isAlive(entity) && this.refs[entity] === ref ? entity : undefined;
  }

  ref(entity: Entity): EntityRef {
    this.expect(entity);
    return this.refs[entity] as EntityRef;
  }

  has(entity: Entity, store: Store): boolean {
    return hasComponent(this.#ecs, entity, store.token);
  }

  spawn(components: readonly ComponentInit[]): Entity {
    this.#check(components, 0);
    while (this.ids.aliveCount === this.capacity) {
      // The only ids left are retired ones, which the values may still name.
      components = components.map(({ spec, values }) => ({ spec, values: this.store(spec).withRefs(values) }));
      this.#makeRoom();
    }
    const entity = this.#allotOne();
    for (const component of components) this.#put(entity, component);
    return entity;
  }

  add(entity: Entity, components: readonly ComponentInit[]): void {
    if (!this.expect(entity)) return;
    this.#check(components, entity);
    for (const component of components) this.#put(entity, component);
  }

  set(entity: Entity, { spec, values }: ComponentInit): void {
    if (!this.expect(entity)) return;
    const store = this.storeOn(entity, spec);
    store.check(values ?? {}, entity);
    store.write(entity, values);
    notify(store, entity, 'set');
  }

  remove(entity: Entity, store: Store): void {
    if (!this.has(entity, store)) return;
    removeComponent(this.#ecs, entity, store.token);
    notify(store, entity, 'remove');
  }

  despawn(entity: Entity): void {
    if (!this.isAlive(entity)) return;
    this.#states[entity] = State.retired;
    this.#retired.push(entity);
    if (this.pins[entity] > 0)
      this.#had.set(
        entity,
        this.stores.filter((store) => this.has(entity, store)),
      );
    for (const store of this.stores) this.remove(entity, store);
  }

  /** The store of a component that the entity must have, unless it is retired. */
  storeOn(entity: Entity, spec: ComponentSpec): Store {
    const store = this.store(spec);
    if (this.expect(entity) && !this.has(entity, store)) {
      fail('MISSING_COMPONENT', `Entity ${entity} has no ${spec.name}. Add it first, or check with world.has.`);
    }
    return store;
  }

  endTurn(): void {
    this.turn++;
    const retired = this.#retired;
    if (retired.length === 0) return;
    for (let i = retired.length - 1; i >= 0; i--) if (this.pins[retired[i]] === 0) this.#free(retired[i]);
    let kept = 0;
    for (const entity of retired) if (this.pins[entity] > 0) retired[kept++] = entity;
    retired.length = kept;
  }

  /** Drops the strings that no component uses any more. */
  sweepStrings(): void {
    this.strings.sweep(this.#renumberStrings);
  }

  readonly #renumberStrings = (newId: (oldId: number) => number): void => {
    for (const store of this.stores) {
      for (const { type, column } of store.fields) {
        if (type !== 'string') continue;
        for (let row = 0; row <= this.ids.maxId; row++) {
          const isRead = row === 0 || this.has(row, store) || this.#states[row] === State.retired;
          column[row] = isRead ? newId(column[row]) : 0;
        }
      }
    }
  };

  #check(components: readonly ComponentInit[], entity: Entity): void {
    for (const component of components) this.store(component?.spec).check(component.values, entity, components);
  }

  #put(entity: Entity, { spec, values }: ComponentInit): void {
    const store = this.store(spec);
    store.reset(entity);
    store.write(entity, values);
    this.join(entity, store);
  }

  #allotOne(): Entity {
    const entity = addEntity(this.#ecs);
    this.#states[entity] = State.alive;
    this.refs[entity] = makeRef(this.#firstStamp, this.generations[entity]++, entity);
    return entity;
  }

  #makeRoom(): void {
    if (this.count === this.capacity) {
      const { scene } = this.#options;
      fail('WORLD_FULL', `Scene "${scene}" is full, at ${this.capacity} entities. Raise its \`capacity\`.`);
    }
    const at = this.#retired.findLastIndex((entity) => this.pins[entity] === 0);
    if (at < 0) this.unpinRetired();
    else this.#free(this.#retired.splice(at, 1)[0]);
  }

  #free(entity: Entity): void {
    this.#states[entity] = State.free;
    this.#had.delete(entity);
    removeEntity(this.#ecs, entity);
  }

  #named(name: string): Store | undefined {
    return this.stores.find((store) => store.spec.name === name);
  }

  #redefine(store: Store, spec: ComponentSpec): void {
    store.inherited = false;
    if (dequal(store.spec, spec)) return;
    const table = captureTable(store, this.runsOf(store), this.strings);
    store.layOut(spec);
    loadTable(store, table);
    for (const watcher of this.storeWatchers) watcher(store);
  }

  #createStore(spec: ComponentSpec): Store {
    const store = new Store(spec, {
      // The second half of Transform's columns holds children's world poses; see `Poses`.
      rows: (this.capacity + 1) * (spec.name === Transform.spec.name ? 2 : 1),
      memory: this.#options.memory,
      strings: this.strings,
      toRef: (value) => (value < refSpan ? this.ref(value) : value),
    });
    this.stores.push(store);
    for (const watcher of this.storeWatchers) watcher(store);
    return store;
  }
}

/** A ref is a number too, so no type keeps one from being given as an entity. */
export function refuseRef(entity: Entity): Entity {
  if (entity >= refSpan) fail('BAD_ARGUMENT', 'Got an EntityRef where an entity belongs. Use world.resolve(ref).');
  return entity;
}

function notify(store: Store, entity: Entity, change: Change): void {
  for (const watcher of store.watchers) watcher(entity, change);
}
