import { Chess, type Move } from 'chess.js';
import type { Piece } from '../store.ts';

/** chess.js knows what stands on each square. This follows which piece it is, so that each keeps its entity. */
export function trackPieces(startFen: string, moves: readonly Move[]): Piece[] {
  const pieces = new Chess(startFen)
    .board()
    .flat()
    .flatMap((piece): Piece[] => (piece ? [{ ...piece, key: piece.square }] : []));
  const on = (square: string): Piece => pieces.find((one) => one.square === square && one.captured === undefined)!;
  const losses = { w: 0, b: 0 };

  for (const move of moves) {
    const rank = move.from[1];
    if (move.captured) {
      const victim = on(move.isEnPassant() ? move.to[0] + rank : move.to);
      victim.captured = losses[victim.color]++;
    }
    Object.assign(on(move.from), { square: move.to, type: move.promotion ?? move.piece });
    if (move.isKingsideCastle()) Object.assign(on(`h${rank}`), { square: `f${rank}` });
    if (move.isQueensideCastle()) Object.assign(on(`a${rank}`), { square: `d${rank}` });
  }
  return pieces;
}
