import { BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, type Position } from './position.ts';

/** In hundredths of a pawn, by piece type. */
export const worth = [0, 100, 320, 330, 500, 900, 0];

const allOfficers = 2 * (2 * worth[KNIGHT] + 2 * worth[BISHOP] + 2 * worth[ROOK] + worth[QUEEN]);
const pawnAdvance = [0, 0, 4, 12, 26, 50, 90, 0];
const kingShelter = [20, 35, 25, -5, 0, 0, 40, 20];

/** From 0 in a corner to 6 in the middle. */
const centrality = (file: number, rank: number): number => Math.min(file, 7 - file) + Math.min(rank, 7 - rank);

/** What a square adds to a piece. `rank` counts from the piece's own side. */
function inOpening(type: number, file: number, rank: number): number {
  const center = centrality(file, rank);
  if (type === PAWN) return file === 3 || file === 4 ? Math.min(rank, 3) * 20 - 32 + rank * 2 : (rank - 1) ** 2 - 2;
  if (type === KNIGHT) return center * 10 - 35;
  if (type === BISHOP) return center * 4 - (rank === 0 ? 22 : 8);
  if (type === ROOK) return (rank === 6 ? 20 : 0) + Math.min(file, 7 - file) * 3;
  return type === KING ? kingShelter[file] - rank * 30 : 0;
}

const inEnding = (type: number, file: number, rank: number): number =>
  type === PAWN ? pawnAdvance[rank] : (centrality(file, rank) - 3) * (type === KING ? 12 : type === ROOK ? 0 : 5);

/** How good a quiet position is for the side to move. */
export function evaluate({ board, side }: Position): number {
  let material = 0;
  let officers = 0;
  let opening = 0;
  let ending = 0;
  for (let square = 0; square < 120; square++) {
    if (board[square] === 0) continue;
    const owner = board[square] > 0 ? 1 : -1;
    const type = board[square] * owner;
    const rank = owner > 0 ? square >> 4 : 7 - (square >> 4);
    material += owner * worth[type];
    opening += owner * inOpening(type, square & 7, rank);
    ending += owner * inEnding(type, square & 7, rank);
    if (type !== PAWN) officers += worth[type];
  }
  // The side that is well ahead needs its king near the other to give mate.
  if (Math.abs(material) > 300) {
    const white = board.indexOf(KING);
    const black = board.indexOf(-KING);
    const apart = Math.abs((white & 7) - (black & 7)) + Math.abs((white >> 4) - (black >> 4));
    ending += Math.sign(material) * (14 - apart) * 10;
  }
  const phase = Math.min(1, officers / allOfficers);
  return side * Math.round(material + opening * phase + ending * (1 - phase));
}
