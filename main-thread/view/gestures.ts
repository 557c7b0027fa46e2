export interface GestureListeners {
  tap(event: PointerEvent): void;
  /** Movement in canvas heights, and a factor on the distance. */
  orbit(dx: number, dy: number, zoom: number): void;
  /** Whether drags and the wheel are the game's. If not, they scroll the page. */
  orbitable(): boolean;
}

/** CSS pixels that a press may wander and still be a tap. Fingers need most of them. */
const tapSlop = 8;

/** Tells taps, drags, pinches and the wheel apart. */
export function listenForGestures(canvas: HTMLElement, listeners: GestureListeners, signal: AbortSignal): void {
  const pointers = new Map<number, { x: number; y: number }>();
  let dragging = false;

  function spread(): number {
    const [a, b] = pointers.values();
    return b ? Math.max(1, Math.hypot(a.x - b.x, a.y - b.y)) : 1;
  }

  function press(event: PointerEvent): void {
    if (event.button !== 0) return;
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    dragging = pointers.size > 1;
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
  }

  function move({ pointerId, clientX, clientY }: PointerEvent): void {
    const last = pointers.get(pointerId);
    if (!last) return;
    const dx = clientX - last.x;
    const dy = clientY - last.y;
    dragging ||= Math.hypot(dx, dy) > tapSlop;
    if (!dragging) return;
    const before = spread();
    pointers.set(pointerId, { x: clientX, y: clientY });
    const unit = canvas.clientHeight * pointers.size;
    if (listeners.orbitable()) listeners.orbit(dx / unit, dy / unit, before / spread());
  }

  function release(event: PointerEvent): void {
    if (pointers.delete(event.pointerId) && !dragging && event.type === 'pointerup') listeners.tap(event);
  }

  function wheel(event: WheelEvent): void {
    if (!listeners.orbitable()) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
    listeners.orbit(0, 0, Math.exp(pixels / 1000));
  }

  canvas.addEventListener('pointerdown', press, { signal });
  canvas.addEventListener('pointermove', move, { signal });
  canvas.addEventListener('pointerup', release, { signal });
  canvas.addEventListener('pointercancel', release, { signal });
  canvas.addEventListener('wheel', wheel, { signal, passive: false });
}
