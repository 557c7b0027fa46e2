import type { FrameLoop } from '../../support/frame-loop.ts';
import type { Undo } from '../../support/undo.ts';
import { gamepadButtons } from '../controls.ts';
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

/** Gamepads raise no events for input, so they are polled, but only while one is connected. All act as one. */
export function listenToGamepads(port: InputPort, focus: Focus, frames: FrameLoop, signal: AbortSignal): void {
  const { state } = port;
  let stopPolling: Undo | undefined;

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
      state.gamepadButtons.set(
        name,
        read(state.gamepadButtons.get(name) ?? 0, (pad) => pad.buttons[index]?.value),
      );
    }
    for (const [index, stick] of [state.sticks.leftStick, state.sticks.rightStick].entries()) {
      stick.x = read(stick.x, (pad) => pad.axes[index * 2]);
      stick.y = read(stick.y, (pad) => -(pad.axes[index * 2 + 1] ?? 0));
    }
    if (changed) port.update();
  }

  function followConnections(): void {
    stopPolling?.();
    stopPolling = connectedPads().length > 0 ? frames.each(poll) : undefined;
    poll();
  }

  addEventListener('gamepadconnected', followConnections, { signal });
  addEventListener('gamepaddisconnected', followConnections, { signal });
  followConnections();
}
