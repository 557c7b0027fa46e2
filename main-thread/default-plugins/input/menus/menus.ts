/** Works any HTML UI by gamepad and arrow keys. A game whose players use neither for a menu does not download it. */
import type { MainPluginContext } from '../../../api/plugin-context.ts';
import type { View } from '../../../api/ui.ts';
import type { DeviceState } from '../device-state.ts';
import type { InputPort } from '../input-manager.ts';
import { adjust, keepsArrow, press } from './controls.ts';
import { findMenu, type Menu } from './find-menu.ts';
import { showFocusRing } from './focus-ring.ts';
import { goBack } from './go-back.ts';
import { findNeighbour, type Direction } from './neighbours.ts';
import { createPadReader } from './pad-reader.ts';
import { isScroller, reveal, scrollersOf, scrollOn } from './scrolling.ts';

export interface Menus {
  readKey(event: KeyboardEvent): void;
  /** @param isStale Notes what is held, and acts on none of it. */
  readPad(state: DeviceState, isStale?: boolean): void;
}

type Device = 'keyboard' | 'gamepad';

const pressControls = { keyboard: 'Enter', gamepad: 'a' };

export function createMenus(context: MainPluginContext, view: View, port: InputPort): Menus {
  const { engine, signal } = context;
  const { root, ui } = view;
  /** The controls that got the focus from a direction, as opposed to Tab, a pointer or a script. */
  let navigated = new WeakSet<Element>();

  const focused = (): HTMLElement | null => (root.getRootNode() as Document).activeElement as HTMLElement | null;
  const currentIn = (menu: Menu): HTMLElement | undefined => menu.controls.find((control) => control === focused());

  /** Whether the top mode has a use for a key or a gamepad's control now. In a pause, Systems have none. */
  const isBound = (device: Device, control: string): boolean =>
    port.inputs.some(({ bindings }) =>
      bindings.some(
        (binding) =>
          (binding.action || port.isInPlay) &&
          binding[device].some((bound) => bound === control || (bound === 'dpad' && control.startsWith(bound))),
      ),
    );

  /** The menu that a control would work, if any. */
  function menuFor(device: Device, control: string): Menu | undefined {
    const isFree = !port.isListening && !isBound(device, control);
    // The player may be in the inspector, or a frame may have lost the focus to the page around it.
    const active = focused();
    const isElsewhere = active !== root && root.contains(active) && !ui.contains(active);
    if (!isFree || isElsewhere || (window !== window.top && !root.ownerDocument.hasFocus())) return undefined;
    return findMenu(view, port.isInPlay);
  }

  /** A mode that binds the pressing control would not press what has the focus, so the focus stays where it is. */
  const menuToMoveIn = (device: Device, control: string): Menu | undefined =>
    isBound(device, pressControls[device]) ? undefined : menuFor(device, control);

  function focus(control: HTMLElement): void {
    navigated.add(control);
    control.focus({ preventScroll: true, focusVisible: true } as FocusOptions);
    reveal(control, root);
  }

  function enter({ controls }: Menu): void {
    focus(controls.find((control) => control.autofocus) ?? controls[0]);
  }

  function move(menu: Menu, direction: Direction, isRepeat: boolean): void {
    // Text that has the focus, such as a log, is read to its end first.
    const active = focused();
    if (active && ui.contains(active) && isScroller(active) && scrollOn(active, direction)) return;
    const from = currentIn(menu);
    if (!from) return enter(menu);
    if (adjust(from, direction)) return;
    // A list that scrolls is gone through to its end before the focus leaves it.
    for (const box of [...scrollersOf(from, root), root]) {
      const inside = menu.controls.filter((control) => box.contains(control));
      const next = findNeighbour(from, inside, direction);
      if (next) return focus(next);
      if (box !== root && scrollOn(box, direction)) return;
    }
    // A held direction stops at the end.
    const wrapped = !isRepeat && findNeighbour(from, menu.controls, direction, true);
    if (wrapped) focus(wrapped);
  }

  /** Once play goes on, a button that kept the focus would take Space and Enter from the game. */
  function leaveMenu(): void {
    const active = focused();
    if (!active || !navigated.has(active) || !port.isInPlay || findMenu(view, true)?.controls.includes(active)) return;
    root.focus({ preventScroll: true });
  }

  const forget = (): unknown => (navigated = new WeakSet());
  const first = { capture: true, signal };
  root.addEventListener('pointerdown', forget, first);
  root.addEventListener('keydown', ({ key }) => key === 'Tab' && forget(), first);
  // Later, because a mode's UI changes after its input does, and a control may be given the focus back after that.
  root.addEventListener('focusin', () => queueMicrotask(leaveMenu), { signal });
  port.onRoute(() => queueMicrotask(leaveMenu));
  showFocusRing(view, port, focused, signal);

  return {
    readKey(event) {
      if (event.key === 'Escape') {
        const menu = event.repeat ? undefined : menuFor('keyboard', event.code);
        if (menu && goBack(menu, context)) event.preventDefault();
        return;
      }
      const direction = event.key.slice('Arrow'.length).toLowerCase() as Direction;
      const active = focused();
      if (active && keepsArrow(active, direction, navigated.has(active) || active.autofocus)) return;
      const menu = menuToMoveIn('keyboard', event.code);
      if (!menu) return;
      event.preventDefault();
      move(menu, direction, event.repeat);
    },
    readPad: createPadReader(context, port, {
      move(control, direction, isRepeat) {
        const menu = menuToMoveIn('gamepad', control);
        if (menu) move(menu, direction, isRepeat);
        return menu !== undefined;
      },
      press(button) {
        // A player with only a gamepad has no key to give, and no Escape.
        const { bindings, listening } = engine.input;
        if (button === 'b' && bindings.find(({ id }) => id === listening)?.device === 'keyboard') {
          port.state.menuButtons.add(button);
          return port.stopListening();
        }
        const menu = menuFor('gamepad', button);
        if (!menu) return;
        port.state.menuButtons.add(button);
        const current = currentIn(menu);
        if (button === 'b') goBack(menu, context);
        else if (current) press(current);
        else enter(menu);
      },
    }),
  };
}
