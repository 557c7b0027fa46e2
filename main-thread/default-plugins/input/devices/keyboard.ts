import type { InputPort } from '../input-manager.ts';
import type { Focus } from './focus.ts';

const textFields =
  'textarea, select, input:not([type=button], [type=submit], [type=checkbox], [type=radio], [type=range])';
const pressables = 'button, a[href], summary, input';

/**
 * Gives the game the keys that it has bound, while it has the focus. Every other key stays the page's.
 *
 * @param onPress Called when a key goes down or repeats, before the game hears of it.
 */
export function listenToKeyboard(
  root: HTMLElement,
  port: InputPort,
  focus: Focus,
  onPress: (event: KeyboardEvent) => void,
  signal: AbortSignal,
): void {
  const { keys, layout } = port.state;
  const page = root.ownerDocument;
  /** The keys whose presses the page did not get. A button acts on the release of Space, so it must not get that. */
  const taken = new Set<string>();

  /** Whether a control in the game's own UI needs this key. A button that was merely clicked does not. */
  function belongsToUI({ code }: KeyboardEvent, element: HTMLElement): boolean {
    if (element.isContentEditable || element.matches(textFields)) return code !== 'Escape';
    if (!element.matches(pressables) || focus.cameByPointer(element)) return false;
    return /^(Space|Enter|Tab)$/.test(code) || (element.matches('input') && code.startsWith('Arrow'));
  }

  function press(event: KeyboardEvent): void {
    const { code, ctrlKey, metaKey, altKey } = event;
    // Autofill raises key events that name no key.
    if (!code || event.isComposing || event.defaultPrevented) return;
    if (!event.repeat) taken.delete(code);
    if (!focus.held) return;
    onPress(event);
    if (!port.isListening && belongsToUI(event, event.composedPath()[0] as HTMLElement)) return;
    // Shortcuts such as Ctrl+S are the browser's, unless the game has a use for the modifier itself.
    const modifiers = Object.entries({ Control: ctrlKey, Meta: metaKey, Alt: altKey });
    if (modifiers.some(([name, down]) => down && !port.wantsKey(name))) return;
    if (port.wantsKey(code)) {
      event.preventDefault();
      taken.add(code);
      port.state.lastUsed = 'keyboard';
    }
    if (event.repeat) return;
    // Also a key that means nothing now, as it may still be held when a mode that binds it starts.
    keys.add(code);
    port.update();
  }

  function release(event: KeyboardEvent): void {
    if (taken.delete(event.code)) event.preventDefault();
    // macOS sends no keyup for a key that is let go while Command is down.
    if (event.code?.startsWith('Meta')) keys.clear();
    else if (!keys.delete(event.code)) return;
    port.update();
  }

  root.addEventListener('keydown', press, { signal });
  page.addEventListener('keydown', (event) => event.target === page.body && press(event), { signal });
  page.addEventListener('keyup', release, { capture: true, signal });

  const { keyboard } = navigator as { keyboard?: { getLayoutMap?(): Promise<Map<string, string>> } };
  // Only Chromium has it, and not in frames. Labels are then those of a US keyboard.
  keyboard?.getLayoutMap?.().then(
    (map) => map.forEach((printed, code) => layout.set(code, printed)),
    () => {},
  );
}
