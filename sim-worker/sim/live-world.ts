import { blame } from '../../shared/errors/triptych-error.ts';
import type { PutSection } from '../../shared/frames/frame-writer.ts';
import type { Plan, RegisteredSystem } from '../manifest/registry.ts';
import { createPicture, type Picture } from '../publish/picture.ts';
import { createTables } from '../publish/tables.ts';
import { createTracking, type Tracking } from '../publish/tracking.ts';
import { createValues } from '../publish/values.ts';
import { orbitableCamera } from '../world/active-camera.ts';
import type { WorldState } from '../world/create-world.ts';

/** A world together with its schedule and what it publishes. */
export interface LiveWorld {
  readonly state: WorldState;
  readonly plan: Plan;
  readonly picture: Picture;
  readonly tracking: Tracking;
  /** Says when the captured motion should be shown; see `Timing`. */
  schedule(start: number, duration: number): void;
  /** Runs the schedule once, and captures the result for both readers. */
  tick(delta: number): void;
  /** Captures for the render worker a world that was changed but will not tick. */
  settle(): void;
  captureForMain(): void;
  putForMain(put: PutSection): void;
}

/** @param running Where to say which System is running; see `SimInfo`. */
export function createLiveWorld(state: WorldState, plan: Plan, running: Int32Array): LiveWorld {
  const { entities, poses } = state;
  const picture = createPicture(state, plan);
  const tracking = createTracking(state);
  const forMain = [createTables(state), createValues(state, plan.readSources)];
  let orbitable = false;

  function run(system: RegisteredSystem, delta: number): void {
    Atomics.store(running, 0, system.index + 1);
    try {
      system.run(state, delta);
    } catch (thrown) {
      throw blame(thrown, 'SYSTEM_FAILED', { kind: 'System', name: system.name });
    } finally {
      Atomics.store(running, 0, 0);
    }
    entities.endTurn();
  }

  function captureForMain(): void {
    for (const part of forMain) part.capture(false);
    if (orbitable !== (orbitableCamera(state.world) !== 0)) {
      orbitable = !orbitable;
      state.send({ type: 'orbitable', world: state.id, orbitable });
    }
    entities.endTurn();
  }

  function capturePicture(blend: boolean): void {
    picture.capture(blend);
    tracking.capture(blend);
  }

  function schedule(start: number, duration: number): void {
    picture.schedule(start, duration);
    tracking.schedule(start, duration);
  }

  return {
    state,
    plan,
    picture,
    tracking,
    schedule,
    captureForMain,
    tick(delta) {
      for (const system of plan.systems) {
        if (!system.unregistered && !state.modes.idleSystems.has(system.name)) run(system, delta);
      }
      entities.sweepStrings();
      capturePicture(true);
      poses.jumped.clear();
      captureForMain();
    },
    settle() {
      for (const system of plan.systems) if (system.settles) run(system, 0);
      capturePicture(false);
      schedule(0, 0);
    },
    putForMain(put) {
      for (const part of forMain) part.put(put);
      tracking.put(put);
    },
  };
}
