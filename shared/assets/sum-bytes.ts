/** How far one download has come. `total` is 0 while it is not known. */
export interface Bytes {
  loaded: number;
  total: number;
}

/** What a file of unknown size counts as, on top of what has come of it. */
const guessedBytes = 2 ** 20;

/** Several downloads as one. */
export function sumBytes(downloads: Iterable<Bytes>): Bytes {
  const sum = { loaded: 0, total: 0 };
  for (const { loaded, total } of downloads) {
    sum.loaded += loaded;
    sum.total += total || loaded + guessedBytes;
  }
  return sum;
}
