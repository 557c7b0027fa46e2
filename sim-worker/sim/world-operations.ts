import { Pickable } from '../../shared/components/drawing.ts';
import { Published } from '../../shared/components/identity.ts';
import { cloneToSend } from '../../shared/errors/clone.ts';
import { blame, fail } from '../../shared/errors/triptych-error.ts';
import type { PickTarget, WorldOperation } from '../../shared/threads/sim-protocol.ts';
import { changeModes } from '../modes/change-modes.ts';
import { steerOrbit } from '../systems/orbit-camera-system.ts';
import { orbitableCamera } from '../world/active-camera.ts';
import { nearestWith } from '../world/nearest-with.ts';
import { syncGroup } from '../world/sync-group.ts';
import type { LiveWorld } from './live-world.ts';

/** Applies one command from main to its world, and returns the answer. */
export function applyToWorld(live: LiveWorld, operation: WorldOperation): unknown {
  const { state } = live;
  const { world, entities } = state;
  // Main sees the past, so its ref may have died on the way. That is no one's mistake, and the write is dropped.
  const entity = 'entity' in operation ? entities.resolve(operation.entity) : 0;
  if (entity === undefined) return undefined;

  switch (operation.type) {
    case 'action':
      return runAction(live, operation.name, operation.payload);
    case 'spawn':
      return world.ref(entities.spawn([...operation.components, Published]));
    case 'despawn':
      return world.despawn(entity);
    case 'add':
      return entities.add(entity, operation.components);
    case 'set':
      return entities.set(entity, operation.component);
    case 'remove':
      return operation.components.forEach((spec) => entities.remove(entity, entities.store(spec)));
    case 'playClip':
      return world.play(entity, operation.clip, operation.options);
    case 'setResource':
      return state.resources.merge(operation.resource, operation.values);
    case 'sync':
      return syncGroup(state, operation.group, operation.items);
    case 'modes':
      return changeModes(state, live.plan, operation);
    case 'input':
      return operation.readings.forEach((reading) => state.input.receive(reading, operation.alreadyHeld));
    case 'hold':
      state.waits++;
      return undefined;
    case 'release':
      state.waits--;
      return undefined;
    case 'track':
      return live.tracking.track(operation.slot, operation.ref);
    case 'orbit': {
      const camera = orbitableCamera(world);
      return camera && steerOrbit(world, camera, operation.yaw, operation.pitch, operation.zoom);
    }
    case 'pick': {
      const target = nearestWith(state, entity, entities.store(Pickable.spec));
      if (!target) return undefined;
      return { entity: world.ref(target), action: world.get(target, Pickable).action } satisfies PickTarget;
    }
  }
}

function runAction({ plan, state }: LiveWorld, name: string, payload: unknown): unknown {
  const action = plan.actions.get(name);
  if (!action || action.system.unregistered) fail('UNKNOWN_ACTION', `No System owns action "${name}" any more.`);
  try {
    return cloneToSend(action.handler({ payload, world: state.world }), `The result of "${name}"`);
  } catch (thrown) {
    const error = blame(thrown, 'ACTION_FAILED', { kind: 'System', name: action.system.name });
    error.message += ` (while handling "${name}")`;
    throw error;
  }
}
