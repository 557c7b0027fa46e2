/** In milliseconds. */
export interface FrameTime {
  /** Since the frame before. A slow GPU lengthens it too, whichever thread is drawing. */
  interval: number;
  /** How long this thread was taken up with the frame: every animation callback, layout and painting. */
  busy: number;
}

/** Times each of the page's frames. Animation callbacks keep their order, so it must start before any other does. */
export function timeFrames(onFrame: (frame: FrameTime) => void): () => void {
  const afterFrame = new MessageChannel();
  let last: number | undefined;

  let request = requestAnimationFrame(function begin(now) {
    request = requestAnimationFrame(begin);
    if (last !== undefined) afterFrame.port1.postMessage([now - last, performance.now()]);
    last = now;
  });
  afterFrame.port2.onmessage = ({ data: [interval, began] }: MessageEvent<number[]>) =>
    onFrame({ interval, busy: performance.now() - began });

  // A hidden page gets no frames, which is no one's fault.
  const forget = (): void => (last = undefined);
  document.addEventListener('visibilitychange', forget);

  return () => {
    cancelAnimationFrame(request);
    afterFrame.port2.close();
    document.removeEventListener('visibilitychange', forget);
  };
}
