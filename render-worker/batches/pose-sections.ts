import type { Frame } from '../../shared/frames/frame.ts';
import type { batchKeys } from '../../shared/frames/render-sections.ts';

type Keys = ReturnType<typeof batchKeys>;

/** Whether one part of a batch's poses differs between the frame's two ticks. */
export const pairMoved = (frame: Frame, { previous, current }: Keys['position']): boolean =>
  frame.version(previous) !== frame.version(current);

export const anyPoseMoved = (frame: Frame, { position, rotation, scale }: Keys): boolean =>
  pairMoved(frame, position) || pairMoved(frame, rotation) || pairMoved(frame, scale);

/** The keys of the sections that say how a batch's slots look. */
export const drawnSections = ({ tint, attributes, position, rotation, scale }: Keys): string[] => [
  tint,
  ...attributes.map(({ key }) => key),
  ...[position, rotation, scale].flatMap(({ previous, current }) => [previous, current]),
];
