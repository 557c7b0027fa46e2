import type { Frame, Page } from '@playwright/test';
import { gamepadButtons, type GamepadButton } from '../../main-thread/api/input.ts';
import { fail, listNames } from '../../shared/errors/triptych-error.ts';

export interface GamepadState {
  /** As the browser gives them: the left stick's x and y, then the right's. Down is positive. */
  axes?: number[];
  held?: GamepadButton[];
}

/** Its calls resolve once the game has read the pad, which it does only while it has the focus. */
export interface TestGamepad {
  /** Holds a button for one frame, so that a direction never repeats, and goes back to `rest`. */
  press(button: GamepadButton): Promise<void>;
  /** Holds these sticks and buttons, and no others, until the next call. */
  set(state: GamepadState): Promise<void>;
  unplug(): Promise<void>;
}

/** Milliseconds to wait for the game to read the pad. */
const timeout = 30_000;

/**
 * Gives a loaded page a gamepad, behind `navigator.getGamepads`. As with a real one in Chromium, a press counts as a
 * user's gesture.
 *
 * @param options `mapping: ''` is a pad that the browser does not know. `rest` is its state when left alone.
 */
export async function plugInGamepad(
  page: Page | Frame,
  options: { mapping?: string; rest?: GamepadState } = {},
): Promise<TestGamepad> {
  const { mapping = 'standard', rest = {} } = options;

  function toPad({ axes = [0, 0, 0, 0], held = [] }: GamepadState): object {
    const unknown = held.find((name) => !gamepadButtons.includes(name));
    if (unknown) fail('BAD_ARGUMENT', `"${unknown}" is not a button. Use one of ${listNames([...gamepadButtons])}.`);
    const buttons = gamepadButtons.map((name) => ({ pressed: held.includes(name), value: +held.includes(name) }));
    return { index: 1, connected: true, mapping, axes, buttons };
  }

  const connect = (pad: object | null): Promise<void> =>
    page.evaluate((given) => {
      navigator.getGamepads = () => [null, given as Gamepad];
      dispatchEvent(new Event(given ? 'gamepadconnected' : 'gamepaddisconnected'));
    }, pad);

  /** Shows each state to one poll, and stays at the last. */
  async function show(...states: GamepadState[]): Promise<void> {
    const wasRead = await page.evaluate(
      ({ pads, wait }) =>
        new Promise<boolean>((resolve) => {
          const timer = setTimeout(resolve, wait, false);
          navigator.getGamepads = () => {
            if (pads.length > 1) return [null, pads.shift() as Gamepad];
            clearTimeout(timer);
            resolve(true);
            return [null, pads[0] as Gamepad];
          };
        }),
      { pads: states.map(toPad), wait: timeout },
    );
    if (!wasRead) fail('LIMIT_EXCEEDED', 'No game read the gamepad. Click one that does not fill the page first.');
  }

  await connect(toPad(rest));
  return {
    press: (button) => show({ held: [button] }, rest),
    set: (state) => show(state),
    unplug: () => connect(null),
  };
}
