/**
 * fast-check's parameters for a property that plays whole games. `npm run test:release` tries `count` cases, and
 * `npm test` the first third of them. `PROPERTY_RUNS` sets another number.
 */
export function propertyRuns(seed: number, count: number) {
  const usual = import.meta.env.MODE === 'release' ? count : Math.ceil(count / 3);
  return { seed, numRuns: Number(process.env.PROPERTY_RUNS ?? usual), endOnFailure: true };
}
