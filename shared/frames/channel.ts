/** How frames travel: through shared memory where the page is cross-origin isolated, else as transferred buffers. */
export type Transport = 'shared' | 'transfer';

/** The sim's end of a channel to one reader. It never waits. */
export interface ChannelWriter {
  /** Whether there is a buffer to claim. */
  readonly ready: boolean;
  /** A buffer that no reader can see, of at least that size. It is zeroed, or holds what it was last sent with. */
  claim(byteLength: number): Float64Array;
  /** Hands the claimed buffer over. */
  send(): void;
}

export interface ChannelReader {
  /** The newest buffer sent, if it is newer than the last one taken, which goes back to the writer. */
  take(): Float64Array | undefined;
}

/** Whether a buffer should be kept for a frame of this size: big enough, and not wastefully so. */
export function suits(buffer: Float64Array, byteLength: number): boolean {
  return buffer.byteLength >= byteLength && buffer.byteLength <= Math.max(byteLength * 8, 2 ** 20);
}

/** The size of a new buffer, with room to grow. Pages that are never written cost no memory. */
export function roomFor(byteLength: number): number {
  return Math.ceil((byteLength * 1.5) / 4096) * 4096;
}
