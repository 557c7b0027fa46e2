/** A piece of a world's picture that follows some sections of the frame: its camera, its lights, its batches. */
export interface WorldPart {
  /** Catches up with the frame, and says whether anything changed. It leaves the GPU alone. */
  update(): boolean;
  /** Whether it differs between the frame's two ticks, so that the blend matters. */
  readonly moving: boolean;
  /** Whether it wants a new picture, though nothing in the frame has changed. */
  readonly invalid?: boolean;
  /** Gets ready to be drawn. */
  prepare(blend: number, aspect: number): void;
  dispose(): void;
}
