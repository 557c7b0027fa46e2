/** Runs each piece of work once all that was given before it has ended, however that ended. */
export type Queue = <T>(work: () => Promise<T>) => Promise<T>;

const ignore = (): void => {};

export function createQueue(): Queue {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    // Without its value, which the queue would otherwise keep alive, with all that it refers to.
    last = result.then(ignore, ignore);
    // A promise of its own, so that a failure which the caller ignores is still an unhandled rejection.
    return result.finally(() => {});
  };
}
