import type { View } from '../../../api/ui.ts';
import type { InputPort } from '../input-manager.ts';

const ring = { outline: '3px solid var(--focus-ring, #ffb300)', outlineOffset: '2px' };

/**
 * Makes the focus plain to see while a gamepad is in use. A browser does not know of gamepads, so after a click it shows no
 * ring, and its own is too thin to be seen from a sofa. A control that the game has styled for `:focus-visible` is left alone.
 */
export function showFocusRing(
  { root, ui }: View,
  port: InputPort,
  focused: () => HTMLElement | null,
  signal: AbortSignal,
): void {
  let shown: Animation | undefined;
  const hide = (): void => shown?.cancel();

  function show(): void {
    hide();
    const control = focused();
    if (port.state.lastUsed !== 'gamepad' || !control || !ui.contains(control)) return;
    if (control.matches(':focus-visible') && getComputedStyle(control).outlineStyle !== 'auto') return;
    // An animation wins over the game's styles, and leaves the `style` attribute to whoever owns it.
    shown = (control.closest('label') ?? control).animate([ring, ring], { fill: 'both' });
  }

  root.addEventListener('focusin', show, { signal });
  root.addEventListener('focusout', hide, { signal });
  port.onDevice(show);
  show();
}
