/** Chris Doty-Humphrey's sfc32: small, fast, and all integer arithmetic, so the same on every JavaScript engine. */
export function createRandom(seed: number, stream: number): { state: Int32Array; next(): number } {
  const state = new Int32Array(4);
  state.set(new Int32Array(Float64Array.of(seed).buffer));
  state[2] = stream;
  state[3] = 1;

  function next(): number {
    const result = (state[0] + state[1] + state[3]++) | 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + result;
    return (result >>> 0) / 2 ** 32;
  }

  // Seeds that differ in one bit need this many rounds to give unrelated numbers.
  for (let round = 0; round < 20; round++) next();
  return { state, next };
}
