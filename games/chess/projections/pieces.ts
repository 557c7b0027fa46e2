import type { MirroredItem, ProjectionDef } from 'triptych-engine';
import { Mesh, Pickable, Transform } from 'triptych-engine/shared';
import { Glide, OnSquare, Place } from '../contract.ts';
import { tableHeight } from '../looks/board.ts';
import { centerOf } from '../squares.ts';
import type { ChessState, ChessStore, Piece } from '../store.ts';

/** A captured piece stands, smaller, in a row before the player who took it. */
function spotOf({ square, color, captured }: Piece): { x: number; y: number; z: number; scale: number } {
  if (captured === undefined) return { ...centerOf(square), y: 0, scale: 1 };
  const captor = color === 'b' ? 1 : -1;
  return { x: captor * (captured * 0.56 - 3.92), y: tableHeight, z: captor * 5.3, scale: 0.62 };
}

function itemOf(piece: Piece, selected: ChessState['selected']): MirroredItem {
  const { key, color, type, square } = piece;
  const { x, y, z, scale } = spotOf(piece);
  const inPlay = piece.captured === undefined;
  const lift = inPlay && square === selected ? 0.16 : 0;
  const hop = !inPlay ? 1.8 : type === 'n' ? 1.1 : 0;
  const delay = inPlay ? 0 : 0.2;
  const start = { x, y, z, sx: scale, sy: scale, sz: scale };
  // Knights look along the ranks, toward the middle, to show the players their profile.
  const turn = type !== 'n' ? 0 : key < 'e' ? 0 : Math.PI;
  return {
    key,
    initial: [Transform({ ...start, qy: Math.sin(turn / 2), qw: Math.cos(turn / 2) }), Glide()],
    components: [
      Mesh({ geometry: `chess.${type}`, material: `chess.${color}.piece` }),
      Place({ at: [x, y + lift, z], scale, hop, delay }),
      ...(inPlay ? [OnSquare({ square }), Pickable({ action: 'chess.pick' })] : []),
    ],
  };
}

export const piecesProjection = (store: ChessStore): ProjectionDef<ChessState> => ({
  name: 'chess.pieces',
  store,
  select: ({ pieces, selected }) => [pieces, selected],
  sync: ({ pieces, selected }, world) =>
    world.sync(
      'chess.pieces',
      pieces.map((piece) => itemOf(piece, selected)),
    ),
});
