import { blame } from '../../shared/errors/triptych-error.ts';
import type { PutSection } from '../../shared/frames/frame-writer.ts';
import type { WorldInfo, WorldOrigin } from '../../shared/threads/sim-protocol.ts';
import type { Plan, RegisteredSystem } from '../manifest/registry.ts';
import { allOf } from '../publish/capture.ts';
import { createPicture, type Picture } from '../publish/picture.ts';
import { createTables } from '../publish/tables.ts';
import { createTracking, type Tracking } from '../publish/tracking.ts';
import { createValues } from '../publish/values.ts';
import { orbitableCamera } from '../world/active-camera.ts';
import type { WorldState } from '../world/create-world.ts';

/** A world together with its schedule and what it publishes. */
export interface LiveWorld {
  readonly origin: WorldOrigin;
  readonly info: WorldInfo;
  readonly state: WorldState;
  readonly plan: Plan;
  readonly picture: Picture;
  readonly tracking: Tracking;
  /** Whether something may have been moved since it last ticked or settled. */
  unsettled: boolean;
  /** Says when the captured motion should be shown; see `Timing`. */
  schedule(start: number, duration: number): void;
  /** Runs the schedule once, and captures the result for both readers. */
  tick(delta: number): void;
  /** The last part of `tick`. */
  captureTick(): void;
  /** Has the cameras follow what was moved in a world that will not tick, and then rests. */
  settle(): void;
  /** Captures a still picture. Unlike `settle`, it changes nothing that a later tick could see. */
  rest(): void;
  captureForMain(): void;
  putForMain(put: PutSection): void;
}

/** @param running Where to say which System is running; see `SimInfo`. */
export function createLiveWorld(origin: WorldOrigin, state: WorldState, plan: Plan, running: Int32Array): LiveWorld {
  const { entities, poses } = state;
  const picture = createPicture(state, plan);
  const tracking = createTracking(state);
  const forMain = allOf([createTables(state), createValues(state, plan.readSources)]);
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
    forMain.capture(false);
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

  const live: LiveWorld = {
    origin,
    info: {
      actions: [...plan.actions].map(([name, { whilePaused }]) => ({ name, whilePaused })),
      readSources: [...plan.readSources.keys()],
    },
    unsettled: false,
    state,
    plan,
    picture,
    tracking,
    schedule,
    captureForMain,
    tick(delta) {
      live.unsettled = false;
      for (let i = 0; i < plan.systems.length; i++) {
        const system = plan.systems[i];
        if (!system.unregistered && !state.modes.idleSystems.has(system.name)) run(system, delta);
      }
      entities.sweepStrings();
      live.captureTick();
    },
    captureTick() {
      capturePicture(true);
      poses.jumped.clear();
      captureForMain();
    },
    settle() {
      live.unsettled = false;
      for (const system of plan.systems) if (system.settles) run(system, 0);
      live.rest();
    },
    rest() {
      poses.compose();
      capturePicture(false);
      schedule(0, 0);
    },
    putForMain(put) {
      forMain.put(put);
      tracking.put(put);
    },
  };
  return live;
}
