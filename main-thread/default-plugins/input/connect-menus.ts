import type { MainPluginContext } from '../../api/plugin-context.ts';
import type { View } from '../../api/ui.ts';
import { lazy } from '../../support/lazy.ts';
import type { InputPort } from './input-manager.ts';
import type { Menus } from './menus/menus.ts';

const menuCode = lazy('menus', () => import('./menus/menus.ts'));

export interface MenuInput {
  /** Call for a key that goes down, before the game hears of it. */
  onKey: (event: KeyboardEvent) => void;
  /** Call when a gamepad has changed, before the game hears of it. */
  onPad: () => void;
}

/** Downloads the code for menus at the first press that may be for one, and passes on the presses that came meanwhile. */
export function connectMenus(context: MainPluginContext, view: View, port: InputPort): MenuInput {
  const { signal } = context;
  let menus: Menus | undefined;
  let loading: Promise<unknown> | undefined;

  /** `isStale` says that the mode or the play state has changed since the press, which was then meant for something else. */
  function whenLoaded(use: (loaded: Menus, isStale: boolean) => void): void {
    const { inputs } = port;
    loading ??= menuCode
      .load()
      .then(({ createMenus }) => signal.aborted || (menus = createMenus(context, view, port)), context.report);
    loading.then(() => menus && use(menus, inputs !== port.inputs)).catch(context.report);
  }

  function offerKey(event: KeyboardEvent, target: HTMLElement): void {
    // The browser closes these itself.
    if (event.key === 'Escape' && view.ui.querySelector(':is(:modal,:popover-open:not([popover=manual]))')) return;
    if (menus) return menus.readKey(event);
    const candidates = view.ui.querySelectorAll(
      port.isInPlay ? '[data-menu],:modal' : 'a,button,input,select,summary,textarea,[tabindex]',
    );
    if (![...candidates].some((element) => element.getClientRects().length)) return;
    // The page would have scrolled by the time that the code could refuse the key.
    const forMenu = target.matches('input,select,textarea,:read-write') ? target.autofocus && /Up|Down/ : /Arrow/;
    if (forMenu && forMenu.test(event.key)) event.preventDefault();
    whenLoaded((loaded, isStale) => isStale || loaded.readKey(event));
  }

  return {
    onKey(event) {
      const { key, code, altKey, ctrlKey, metaKey, shiftKey } = event;
      if (!/^(Arrow|Escape)/.test(key) || altKey || ctrlKey || metaKey || shiftKey) return;
      const { inputs } = port;
      const target = event.composedPath()[0] as HTMLElement;
      // Added now, this runs after all of the game's own listeners, and any of those can keep the key.
      addEventListener(
        'keydown',
        (last) => {
          const isKept = event.defaultPrevented && !port.wantsKey(code);
          if (last === event && inputs === port.inputs && !isKept) offerKey(event, target);
        },
        { once: true, signal },
      );
    },
    onPad() {
      if (menus) return menus.readPad(port.state);
      const state = structuredClone(port.state);
      if (state.lastUsed === 'gamepad') whenLoaded((loaded, isStale) => loaded.readPad(state, isStale));
    },
  };
}
