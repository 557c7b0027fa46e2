import type { MainPluginContext } from '../../api/plugin-context.ts';
import type { View } from '../../api/ui.ts';
import { lazy } from '../../support/lazy.ts';
import { connectMenus } from './connect-menus.ts';
import { trackFocus } from './devices/focus.ts';
import { listenToGamepads } from './devices/gamepad.ts';
import { listenToKeyboard } from './devices/keyboard.ts';
import { manageFocus } from './devices/manage-focus.ts';
import { listenToPointer } from './devices/pointer.ts';
import type { InputPort } from './input-manager.ts';

const handheldCode = lazy('touch and tilt', () => import('./connect-handheld.ts'));
const mouseLookCode = lazy('mouse look', () => import('./devices/mouse-look.ts'));

/** Has the page's devices drive an engine's input. Resolves once those that it is known to need are connected. */
export function connectDevices(context: MainPluginContext, view: View, port: InputPort): Promise<void> | undefined {
  const { engine, signal, report } = context;
  const audio = engine.use<{ unlock(): void }>({ name: 'engine.audio' });
  const { root, canvasBox } = view;
  let handheld: Promise<void> | undefined;
  let mouseLook: Promise<void> | undefined;

  /** Releases all keys and buttons, for when the game will not be told of their real release. */
  function releaseAll(): void {
    port.state.keys.clear();
    port.state.pointerButtons.clear();
    port.update();
  }

  function noteDevice({ pointerType, target }: PointerEvent): void {
    if ((target as Element).closest('[data-touch]')) return;
    port.state.lastUsed = pointerType === 'touch' ? 'touch' : 'keyboard';
    port.update();
  }

  function loadHandheld(): void {
    if (handheld || !(navigator.maxTouchPoints > 0 || port.state.lastUsed === 'touch' || port.wantsTilt)) return;
    handheld = handheldCode
      .load()
      .then(({ connectHandheld }) => (signal.aborted ? undefined : connectHandheld(root, port, signal)))
      .catch(report);
  }

  function loadMouseLook(): void {
    if (mouseLook || !port.wantsMouseLook) return;
    const wasClicked = (): boolean => focus.held && focus.cameByPointer(root) && port.state.lastUsed === 'keyboard';
    mouseLook = mouseLookCode
      .load()
      .then(({ connectMouseLook }) => (signal.aborted ? undefined : connectMouseLook(view, port, wasClicked(), signal)))
      .catch(report);
  }

  const focus = trackFocus(root, () => context.isAsleep, releaseAll, signal);
  manageFocus(view, focus, () => engine.scenes.isLoading, signal);
  context.onSleepChange(releaseAll);
  const menus = connectMenus(context, view, port);
  listenToKeyboard(root, port, focus, menus.onKey, signal);
  listenToPointer(canvasBox, port, signal);
  listenToGamepads(port, focus, context.onFrame, audio.unlock, menus.onPad, signal);

  if (matchMedia('(pointer: coarse)').matches) port.state.lastUsed = 'touch';
  root.addEventListener('pointerdown', noteDevice, { signal });
  port.onDevice(loadHandheld);
  port.onRoute(loadHandheld);
  port.onRoute(loadMouseLook);
  port.update();
  loadMouseLook();
  loadHandheld();
  return handheld;
}
