import { createElement } from '../../../support/create-element.ts';
import type { InputPort } from '../input-manager.ts';
import { createButton, createStick } from './widgets.ts';

const margin = (side: string): string => `max(20px,env(safe-area-inset-${side}))`;

/**
 * Shows the current mode's stick and buttons while touch is the device in use. Those that the next mode has too are
 * kept, so that a thumb stays on the stick through a change of mode.
 */
export function showTouchControls(root: HTMLElement, port: InputPort): void {
  const { state } = port;
  const inset = `auto ${margin('right')} ${margin('bottom')} ${margin('left')}`;
  const rows = 'display:flex;flex-flow:row-reverse wrap-reverse;gap:14px;padding-left:142px';
  const tray = createElement(root, 'div', `position:absolute;inset:${inset};${rows};pointer-events:none`);
  // A replay sets this on the root, so that the controls do not cover its Stop button.
  tray.style.visibility = 'var(--triptych-touch-visibility)';
  /** By the input's name and label, or '' for the stick. */
  const widgets = new Map<string, { element: HTMLElement; release(): unknown }>();

  function add(key: string, name: string, label: string): void {
    const hold = (held: boolean): unknown => state.touchButtons[held ? 'add' : 'delete'](name);
    const lean = (to = { x: 0, y: 0 }): unknown => Object.assign(state.touchStick, to);
    const changing =
      <T>(change: (value: T) => unknown) =>
      (value: T): void => {
        change(value);
        port.update();
      };
    const element = key ? createButton(tray, name, label, changing(hold)) : createStick(tray, changing(lean));
    widgets.set(key, { element, release: () => (key ? hold(false) : lean()) });
  }

  function refresh(): void {
    const wanted = new Set<string>();
    for (const input of state.lastUsed === 'touch' ? port.inputs : []) {
      for (const { touch } of input.bindings) {
        if (!touch) continue;
        const key = touch === 'stick' ? '' : `${input.name}\n${port.titleOf(input)}`;
        wanted.add(key);
        if (!widgets.has(key)) add(key, input.name, port.titleOf(input));
        // A mode's buttons lie in the same places whichever of them were kept.
        widgets.get(key)!.element.style.order = String(wanted.size);
      }
    }
    for (const [key, { element, release }] of widgets) {
      if (wanted.has(key)) continue;
      widgets.delete(key);
      element.remove();
      release();
      port.update();
    }
  }

  port.onDevice(refresh);
  port.onRoute(refresh);
  refresh();
}
