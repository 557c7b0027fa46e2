import type { MainPluginContext } from '../../../api/plugin-context.ts';
import type { Undo } from '../../../api/undo.ts';
import type { DeviceState } from '../device-state.ts';
import type { InputPort } from '../input-manager.ts';
import type { Direction } from './neighbours.ts';

interface PadCommands {
  /** Returns whether a menu took the direction. */
  move(control: string, direction: Direction, isRepeat: boolean): boolean;
  press(button: 'a' | 'b'): void;
}

interface Push {
  control: string;
  direction: Direction;
}

/** Milliseconds until a held direction repeats, and then between repeats. */
const [repeatDelay, repeatInterval] = [400, 120];
/** A stick counts from `pushed` until it is back within `released`, so that one which hovers at the edge moves once. */
const [pushed, released] = [0.5, 0.3];

const dpad = { dpadUp: 'up', dpadDown: 'down', dpadLeft: 'left', dpadRight: 'right' } as const;

function pushOf({ gamepadButtons, sticks }: DeviceState, held: Push | undefined): Push | undefined {
  const button = Object.entries(dpad).find(([name]) => gamepadButtons.get(name)! >= pushed);
  if (button) return { control: button[0], direction: button[1] };
  const { x, y } = sticks.leftStick;
  const leans = { up: y, down: -y, left: -x, right: x };
  if (held?.control === 'leftStick' && leans[held.direction] >= released) return held;
  const furthest = Math.max(Math.abs(x), Math.abs(y));
  if (furthest < pushed) return undefined;
  return { control: 'leftStick', direction: Object.values(dpad).find((way) => leans[way] === furthest)! };
}

/** Turns a gamepad's states into presses and repeating directions. What was held before a menu came up does nothing in it. */
export function createPadReader({ onFrame }: MainPluginContext, port: InputPort, commands: PadCommands) {
  const wasDown = { a: false, b: false };
  let held: Push | undefined;
  let stopRepeating: Undo | undefined;

  function repeat({ control, direction }: Push): Undo {
    let due = performance.now() + repeatDelay;
    return onFrame(() => {
      if (performance.now() < due) return;
      due = performance.now() + repeatInterval;
      commands.move(control, direction, true);
    });
  }

  function stop(): void {
    stopRepeating?.();
    stopRepeating = undefined;
  }

  port.onRoute(stop);
  return (state: DeviceState, isStale = false): void => {
    const push = pushOf(state, held);
    const isNew = push?.direction !== held?.direction;
    held = push;
    if (isNew) stop();
    if (isNew && push && !isStale && commands.move(push.control, push.direction, false)) stopRepeating = repeat(push);

    for (const button of ['a', 'b'] as const) {
      const isDown = state.gamepadButtons.get(button)! >= pushed;
      const isPress = isDown && !wasDown[button];
      wasDown[button] = isDown;
      if (!isDown) port.state.menuButtons.delete(button);
      if (isPress && !isStale) commands.press(button);
    }
  };
}
