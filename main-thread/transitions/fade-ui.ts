import { coverageAt, type Veil } from '../../shared/transitions.ts';

const keyframeCount = 32;

/** Fades UI along with a veil. The compositor runs an opacity animation, so a blocked page does not stall it. */
export function createUIFader(element: HTMLElement | undefined): (veil: Veil | undefined) => void {
  let animation: Animation | undefined;
  return (veil) => {
    animation?.finished.catch(() => {});
    animation?.cancel();
    if (!veil) return;
    const keyframes = Array.from({ length: keyframeCount + 1 }, (_, index) => ({
      opacity: 1 - coverageAt(veil, veil.start + (veil.duration * index) / keyframeCount),
    }));
    animation = element?.animate?.(keyframes, { duration: veil.duration, fill: 'both' });
  };
}
