import type { CanvasSize } from '../../../shared/protocols/render-protocol.ts';

interface CanvasListeners {
  maxPixelRatio: number;
  onSize(size: CanvasSize, cssSize: CanvasSize): void;
  onScreen(onScreen: boolean): void;
}

interface CanvasObserver {
  setMaxPixelRatio(ratio: number): void;
  stop(): void;
}

/** Reports a canvas's size in device pixels and whether it can be seen, now and whenever either changes. */
export function observeCanvas(
  canvas: HTMLElement,
  { maxPixelRatio, onSize, onScreen }: CanvasListeners,
): CanvasObserver {
  const stop = new AbortController();
  let last: ResizeObserverEntry | undefined;

  function measure(): void {
    if (!last) return;
    const ratio = Math.min(devicePixelRatio, maxPixelRatio);
    // The browser's own count of device pixels knows how the box was snapped, which is what makes a picture sharp.
    // Safari has none, and it is of no use under a cap or once the ratio has changed.
    const exact = last.devicePixelContentBoxSize?.[0];
    const pixels = (css: number, device = Infinity): number =>
      Math.abs(device - css * ratio) <= 1 ? device : Math.round(css * ratio);
    const { width, height } = last.contentRect;
    onSize({ width: pixels(width, exact?.inlineSize), height: pixels(height, exact?.blockSize) }, { width, height });
  }

  function watchPixelRatio(): void {
    const changed = (): void => {
      measure();
      watchPixelRatio();
    };
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener('change', changed, { once: true, signal: stop.signal });
  }

  const resizes = new ResizeObserver((entries) => {
    last = entries.at(-1);
    measure();
  });
  const intersections = new IntersectionObserver((entries) => onScreen(entries.at(-1)!.isIntersecting));
  resizes.observe(canvas);
  intersections.observe(canvas);
  watchPixelRatio();

  return {
    setMaxPixelRatio(ratio) {
      maxPixelRatio = ratio;
      if (!stop.signal.aborted) measure();
    },
    stop() {
      stop.abort();
      resizes.disconnect();
      intersections.disconnect();
    },
  };
}
