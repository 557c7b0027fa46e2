/**
 * `depth` is in half-moves. A search stops early at `nodes` positions. `whim` is how far, in hundredths of a pawn,
 * it may stray from the best move.
 */
export const levels = {
  novice: { name: 'Novice', depth: 1, nodes: 20_000, whim: 120 },
  club: { name: 'Club player', depth: 3, nodes: 150_000, whim: 14 },
  expert: { name: 'Expert', depth: 12, nodes: 900_000, whim: 4 },
};

export type Level = keyof typeof levels;
