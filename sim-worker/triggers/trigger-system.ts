import { Trigger, Triggerable } from '../../shared/components/triggers.ts';
import { guardTriggers } from './behaviours.ts';
import { Calls, type TriggerSources } from './calls.ts';
import { Contacts } from './contacts.ts';
import { Overlaps, type TriggerMemory } from './memory.ts';
import { Trail } from './trail.ts';

/** One world's triggers. A tick first finds all contacts and then makes all calls, so no call affects the search. */
export interface Triggers {
  readonly memory: TriggerMemory;
  run(): void;
  /** Runs last in a tick: `poses.jumped` is about to forget what was teleported after `run` began. */
  noteJumps(): void;
}

export function createTriggers(sources: TriggerSources): Triggers {
  const { world, entities, poses, behaviours } = sources;
  const triggerStore = entities.store(Trigger.spec);
  const targetStore = entities.store(Triggerable.spec);
  const memory: TriggerMemory = {
    overlaps: new Overlaps(),
    triggerTrail: new Trail(entities.capacity, triggerStore, poses),
    targetTrail: new Trail(entities.capacity, targetStore, poses),
    targetsSeenAt: -1,
  };
  const contacts = new Contacts(sources, memory);
  const { resting } = contacts.survey;
  const calls = new Calls(sources, memory);
  guardTriggers(entities, behaviours);
  entities.unpinRetired = () => calls.exitDespawned();

  return {
    memory,
    run() {
      const triggers = world.query(Trigger);
      if (triggers.length > 0) {
        for (let i = 0; i < poses.jumped.size; i++) {
          if (entities.has(poses.jumped.items[i], triggerStore)) resting.wake(poses.jumped.items[i]);
        }
        contacts.find(triggers);
      } else contacts.pairs.length = 0;
      // Also with no triggers, as the last one may have left exits to call and a prompt to clear.
      calls.run(contacts.pairs);
    },
    noteJumps() {
      if (world.query(Trigger).length === 0) return;
      // The world's first trigger may have come after `run`.
      if (memory.targetsSeenAt !== world.time.tick) contacts.followTargets();
      for (let i = 0; i < poses.jumped.size; i++) {
        const entity = poses.jumped.items[i];
        if (entities.has(entity, targetStore)) {
          memory.targetTrail.restart(entity);
          resting.clearances.revoke(entity);
        }
        if (!entities.has(entity, triggerStore)) continue;
        memory.triggerTrail.restart(entity);
        resting.wake(entity);
      }
    },
  };
}
