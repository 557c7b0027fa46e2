/** Pointer lock and the pointer's movement, which a game that asks for neither need not download. */
import type { View } from '../../../api/ui.ts';
import type { InputPort } from '../input-manager.ts';

/** @param wasClicked Whether the game was clicked while this code was on its way. */
export function connectMouseLook(view: View, port: InputPort, wasClicked: boolean, signal: AbortSignal): void {
  listenToMovement(view.canvasBox, port, signal);
  manageLock(view, port, wasClicked, signal);
}

/** Movement counts while the pointer is locked, and otherwise while one finger or the mouse drags on the canvas. */
function listenToMovement(canvas: HTMLElement, port: InputPort, signal: AbortSignal): void {
  const isLocked = ({ pointerType }: PointerEvent): boolean => port.state.pointerLocked && pointerType === 'mouse';
  let drag: { id: number; x: number; y: number } | undefined;

  function press(event: PointerEvent): void {
    if (!isLocked(event)) drag ??= { id: event.pointerId, x: event.offsetX, y: event.offsetY };
  }

  // Offsets are along the canvas's own axes, however CSS has turned it, and unlike `movementX` a finger has them everywhere.
  function dragTo(event: PointerEvent): void {
    if (event.pointerId !== drag?.id || isLocked(event)) return;
    if (event.buttons === 0) return release(event);
    const { x, y } = drag;
    drag.x = event.offsetX;
    drag.y = event.offsetY;
    port.move(drag.x - x, y - drag.y);
  }

  function release(event: PointerEvent): void {
    if (event.pointerId === drag?.id) drag = undefined;
  }

  function moveLocked(event: PointerEvent): void {
    if (isLocked(event)) port.move(event.movementX, 0 - event.movementY);
  }

  // The page hears a locked pointer whichever element holds the lock, and a release wherever it is.
  const page = canvas.ownerDocument;
  const first = { capture: true, signal };
  canvas.addEventListener('pointerdown', press, { signal });
  canvas.addEventListener('pointermove', dragTo, { signal });
  page.addEventListener('pointermove', moveLocked, first);
  page.addEventListener('pointerup', release, first);
  page.addEventListener('pointercancel', release, first);
}

/** Asks for the lock at a click while the mode wants it, and lets it go when the mode no longer does. */
function manageLock({ root, canvasBox }: View, port: InputPort, wasClicked: boolean, signal: AbortSignal): void {
  const page = root.ownerDocument;
  /** Whether the player's last act was a click in the game that has not yet been used to ask for the lock. */
  let hasClick = wasClicked;

  function request(): void {
    hasClick = false;
    // A refusal, as just after Escape or in a sandboxed frame, leaves the player to drag, or to click again.
    if (!port.state.pointerLocked) Promise.resolve(canvasBox.requestPointerLock?.()).catch(() => {});
  }

  function releaseIfUnwanted(): void {
    // A lock that the page took on another element is the page's to end.
    const isOwn = (canvasBox.getRootNode() as Document | ShadowRoot).pointerLockElement === canvasBox;
    if (isOwn && !port.wantsLock) page.exitPointerLock();
  }

  function followMode(): void {
    // The click may have been on a Play or Resume button, which led to this mode.
    // A gamepad's press may count as a gesture too, but its player has no use for the lock.
    hasClick &&= port.state.lastUsed !== 'gamepad';
    if (port.wantsLock && hasClick && navigator.userActivation?.isActive) request();
    // Later, so that the lock outlasts a change from one mode that wants it to another.
    queueMicrotask(releaseIfUnwanted);
  }

  const first = { capture: true, signal };
  const forgetClick = (): boolean => (hasClick = false);
  page.addEventListener('keydown', forgetClick, first);
  page.addEventListener('pointerdown', forgetClick, first);
  root.addEventListener('pointerdown', ({ pointerType }) => (hasClick = pointerType === 'mouse'), first);
  canvasBox.addEventListener('pointerdown', () => hasClick && port.wantsLock && request(), { signal });
  // The mode may have changed between the request and the browser's answer.
  page.addEventListener('pointerlockchange', releaseIfUnwanted, { signal });
  port.onRoute(followMode);
  followMode();
}
