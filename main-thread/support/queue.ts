/** Runs each piece of work once all that was given before it has ended, however that ended. */
export type Queue = <T>(work: () => Promise<T>) => Promise<T>;

export function createQueue(): Queue {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    last = result.catch(() => {});
    // A promise of its own, so that a failure which the caller ignores is still an unhandled rejection.
    return result.finally(() => {});
  };
}
