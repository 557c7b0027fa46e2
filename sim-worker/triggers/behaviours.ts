import type { Entity } from '../../shared/components/entity-ref.ts';
import { Trigger, Triggerable } from '../../shared/components/triggers.ts';
import type { AnyContract } from '../../shared/contract.ts';
import { blame, fail, listNames } from '../../shared/errors/triptych-error.ts';
import type { Entities } from '../world/entities.ts';
import type { World } from '../world/world.ts';

/** `entity` is the target. A timed trigger has none, and gets itself. */
type Callback<C extends AnyContract, Result> = (entity: Entity, trigger: Entity, world: World<C>) => Result;

/** What the triggers with one `id` do. */
export interface TriggerBehaviour<C extends AnyContract = AnyContract> {
  /** Whether `action` may run for this target. It may be asked several times in a tick, and must change nothing. */
  condition?: Callback<C, boolean>;
  /** Runs on every tick for every target in range, as far as `condition`, `cooldown` and `once` allow. */
  action?: Callback<C, unknown>;
  /** Runs when a target comes into the shape, whatever `condition`, `cooldown` and `once` say. */
  onEnter?: Callback<C, unknown>;
  /**
   * Runs exactly once for each enter. Either entity may have been despawned since: reading it then gives its last
   * values, writing to it does nothing, and `world.isAlive` tells.
   */
  onExit?: Callback<C, unknown>;
}

/** Behaviours by trigger `id`. */
export type TriggerBehaviours<C extends AnyContract = AnyContract> = Readonly<Record<string, TriggerBehaviour<C>>>;

export type BehaviourMap = ReadonlyMap<string, TriggerBehaviour>;

const hooks = ['condition', 'action', 'onEnter', 'onExit'];

/** Checks a game's behaviours and adds them to those it has. Returns the undo. */
export function addBehaviours(known: Map<string, TriggerBehaviour>, behaviours: TriggerBehaviours): () => void {
  const entries = Object.entries(behaviours);
  for (const [id, behaviour] of entries) {
    if (known.has(id)) fail('DUPLICATE_NAME', `A game has two trigger behaviours named "${id}". Rename one.`);
    if (!isBehaviour(behaviour)) {
      fail('BAD_ARGUMENT', `Trigger behaviour "${id}" must be an object of these functions: ${hooks.join(', ')}.`);
    }
    known.set(id, behaviour);
  }
  return () => entries.forEach(([id, behaviour]) => known.get(id) === behaviour && known.delete(id));
}

const isBehaviour = (value: unknown): boolean =>
  typeof value === 'object' &&
  value !== null &&
  Object.entries(value).every(([name, hook]) => hooks.includes(name) && (!hook || typeof hook === 'function'));

export function behaviourOf(behaviours: BehaviourMap, id: string): TriggerBehaviour {
  const behaviour = behaviours.get(id);
  if (behaviour) return behaviour;
  const names = listNames(behaviours.keys());
  return fail(
    'UNKNOWN_TRIGGER',
    `A Trigger's id is "${id}", which is not in the sim manifest's \`triggers\`. Known: ${names}.`,
  );
}

export function callHook(
  hook: Callback<AnyContract, unknown>,
  id: string,
  target: Entity,
  trigger: Entity,
  world: World,
): unknown {
  try {
    return hook(target, trigger, world);
  } catch (thrown) {
    throw blame(thrown, 'TRIGGER_FAILED', { kind: 'trigger', name: id });
  }
}

/** Makes a world refuse a trigger with no behaviour, and lengths and durations below 0. */
export function guardTriggers(entities: Entities, behaviours: BehaviourMap): void {
  const triggers = entities.store(Trigger.spec);
  triggers.guard = (values, entity) => {
    if (values.id !== undefined || !entities.has(entity, triggers))
      behaviourOf(behaviours, (values.id ?? '') as string);
    refuseNegatives('Trigger', values);
  };
  entities.store(Triggerable.spec).guard = (values) => refuseNegatives('Triggerable', values);
}

const amounts = ['radius', 'size', 'height', 'delay', 'interval', 'cooldown'];
const isNegative = (value: unknown): boolean => (Array.isArray(value) ? value.some(isNegative) : Number(value) < 0);

function refuseNegatives(component: string, values: Readonly<Record<string, unknown>>): void {
  for (const field of amounts) {
    if (isNegative(values[field])) fail('BAD_VALUE', `${component}.${field} must not be below 0.`);
  }
}
