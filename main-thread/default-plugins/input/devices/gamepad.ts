import { gamepadButtons } from '../../../api/input.ts';
import type { Undo } from '../../../api/undo.ts';
import type { InputPort } from '../input-manager.ts';
import { pressThreshold } from '../read-input.ts';
import type { Focus } from './focus.ts';

function connectedPads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // Missing on pages that are not secure, and refused in frames that are not allowed it.
    return [];
  }
}

/** Past this, an axis is at the end of its travel, where triggers and pedals rest. */
const endOfTravel = 0.9;

/**
 * Gamepads raise no events for input, so they are polled, but only while one is connected. All act as one.
 *
 * @param onPress Called when a button goes down, before the game hears of it.
 * @param onChange Called when anything has changed, also before the game hears of it.
 */
export function listenToGamepads(
  port: InputPort,
  focus: Focus,
  onFrame: (listener: () => void) => Undo,
  onPress: () => void,
  onChange: () => void,
  signal: AbortSignal,
): void {
  const { state } = port;
  /** For each pad with no standard mapping, by its index: a bit for each axis that has been seen short of its end. */
  const stickAxes: number[] = [];
  let stopPolling: Undo | undefined;

  /** With no standard mapping, only the first two axes can be taken for a stick, and not if they rest at an end. */
  function axisOf({ mapping, axes, index }: Gamepad, axis: number): number {
    const value = axes[axis] ?? 0;
    if (mapping === 'standard') return value;
    if (axis < 2 && Math.abs(value) < endOfTravel) stickAxes[index] |= 1 << axis;
    return stickAxes[index] & (1 << axis) ? value : 0;
  }

  function poll(): void {
    const pads = focus.held ? connectedPads() : [];
    let changed = false;

    function read(old: number, value: (pad: Gamepad) => number | undefined): number {
      let furthest = 0;
      for (const pad of pads) if (Math.abs(value(pad) ?? 0) > Math.abs(furthest)) furthest = value(pad)!;
      if (furthest === old) return old;
      changed = true;
      if (Math.abs(furthest) >= pressThreshold) state.lastUsed = 'gamepad';
      return furthest;
    }

    for (const [index, name] of gamepadButtons.entries()) {
      const old = state.gamepadButtons.get(name) ?? 0;
      const value = read(old, (pad) => pad.buttons[index]?.value);
      state.gamepadButtons.set(name, value);
      if (old < pressThreshold && value >= pressThreshold) onPress();
    }
    for (const [index, stick] of [state.sticks.leftStick, state.sticks.rightStick].entries()) {
      stick.x = read(stick.x, (pad) => axisOf(pad, index * 2));
      stick.y = read(stick.y, (pad) => -axisOf(pad, index * 2 + 1));
    }
    if (!changed) return;
    onChange();
    port.update();
  }

  function followConnections(): void {
    stopPolling?.();
    stickAxes.length = 0;
    stopPolling = connectedPads().length > 0 ? onFrame(poll) : undefined;
    poll();
  }

  addEventListener('gamepadconnected', followConnections, { signal });
  addEventListener('gamepaddisconnected', followConnections, { signal });
  followConnections();
}
