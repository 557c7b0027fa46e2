import type { EngineParts } from '../engine/create-parts.ts';
import type { View } from '../view/view.ts';
import { trackFocus } from './devices/focus.ts';
import { listenToGamepads } from './devices/gamepad.ts';
import { listenToKeyboard } from './devices/keyboard.ts';
import { listenToPointer } from './devices/pointer.ts';
import { listenToTilt } from './devices/tilt.ts';
import { showTouchControls } from './touch/touch-controls.ts';

/** Has the page's devices drive an engine's input. */
export function connectDevices(
  { root, canvas }: View,
  { input, frames, play }: EngineParts,
  signal: AbortSignal,
): void {
  const { port } = input;

  // The release of whatever is held will go to something else.
  function letGo(): void {
    port.state.keys.clear();
    port.state.pointerButtons.clear();
    port.update();
  }

  const focus = trackFocus(root, () => play.asleep, letGo, signal);
  play.on('sleep', letGo);
  listenToKeyboard(root, port, focus, signal);
  listenToPointer(canvas, port, signal);
  listenToGamepads(port, focus, frames, signal);
  listenToTilt(root, port, signal);
  showTouchControls(root, port, signal);
}
