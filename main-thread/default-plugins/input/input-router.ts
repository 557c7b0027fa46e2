import { dequal } from 'dequal';
import { SetInput, type InputReading } from '../../../shared/default-plugins/input.ts';
import type { MainPluginContext } from '../../api/plugin-context.ts';
import type { WorldHandle } from '../../api/world-handle.ts';
import type { DeviceState, Lean } from './device-state.ts';
import { bindsDelta, readInput, type ActiveInput } from './read-input.ts';

/** Where input goes. */
export interface Route {
  inputs: readonly ActiveInput[];
  /** Gets the inputs that are not actions. None does while the game is paused. */
  world: WorldHandle | undefined;
}

/** Turns the state of the devices into readings for a world and dispatches for main, sending only what has changed. */
export interface InputRouter {
  readonly inputs: readonly ActiveInput[];
  /** What is held already counts as held in the new route, but not as a press: one key cannot push and then pop. */
  setRoute(route: Route): void;
  /** Call when the devices' state has changed. */
  update(): void;
  /** Sends a movement of the pointer. One that is made while no world has the input is dropped. */
  move: (x: number, y: number) => void;
}

/** A control that is bound to an action has gone down. */
interface Press {
  action: string;
  payload: unknown;
  releaseAction: string | undefined;
  isDown(): boolean;
}

export function createInputRouter(
  state: DeviceState,
  { send, dispatchFromControl, report }: MainPluginContext,
): InputRouter {
  let route: Route = { inputs: [], world: undefined };
  let sent = new Map<string, InputReading>();
  let heldActions = new Set<string>();
  /** The presses whose `releaseAction` is still to come. They outlast the route that they began in. */
  const awaitingRelease = new Set<Press>();

  const restOf = (name: string): InputReading => ({ name, x: 0, y: 0, down: false });

  function sendReadings(alreadyHeld: boolean, moved: Lean = { x: 0, y: 0 }): void {
    if (!route.world) return;
    const readings = route.inputs.flatMap(({ name, bindings: all }) => {
      const bindings = all.filter(({ action }) => !action);
      const reading = readInput(name, bindings, state);
      const isDelta = bindsDelta(bindings);
      if (!(isDelta && (moved.x || moved.y)) && dequal(reading, sent.get(name) ?? restOf(name))) return [];
      sent.set(name, reading);
      return isDelta ? { ...reading, moved } : reading;
    });
    if (readings.length > 0) send(SetInput, { readings, alreadyHeld }, route.world);
  }

  /** The actions whose controls have gone down since the last look. An input's alternatives count as one. */
  function newlyPressed(): Press[] {
    const before = heldActions;
    const pressed: Press[] = [];
    heldActions = new Set();
    for (const { name, bindings } of route.inputs) {
      for (const binding of bindings) {
        const { action, payload, releaseAction } = binding;
        const key = `${name}\n${action}`;
        if (!action || heldActions.has(key) || !readInput(name, [binding], state).down) continue;
        heldActions.add(key);
        if (before.has(key)) continue;
        const alternatives = bindings.filter((other) => other.action === action);
        pressed.push({ action, payload, releaseAction, isDown: () => readInput(name, alternatives, state).down });
      }
    }
    return pressed;
  }

  return {
    get inputs() {
      return route.inputs;
    },
    setRoute(next) {
      const readings = [...sent.keys()].map(restOf);
      if (readings.length > 0 && route.world) send(SetInput, { readings, alreadyHeld: false }, route.world);
      route = next;
      sent = new Map();
      sendReadings(true);
      newlyPressed();
    },
    move: (x, y) => sendReadings(false, { x, y }),
    update() {
      sendReadings(false);
      const { inputs } = route;
      const pressed = newlyPressed();
      for (const press of awaitingRelease) {
        if (press.isDown()) continue;
        awaitingRelease.delete(press);
        dispatchFromControl(press.releaseAction!).catch(report);
      }
      for (const press of pressed) {
        // An action may change the mode, and the rest belong to the old one.
        if (route.inputs !== inputs) break;
        if (press.releaseAction) awaitingRelease.add(press);
        dispatchFromControl(press.action, press.payload).catch(report);
      }
    },
  };
}
