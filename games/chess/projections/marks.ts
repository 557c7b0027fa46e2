import type { Square } from 'chess.js';
import type { ProjectionDef } from 'triptych-engine';
import { Mesh, Transform } from 'triptych-engine/shared';
import { centerOf } from '../squares.ts';
import type { ChessState, ChessStore } from '../store.ts';

const looks = {
  last: { geometry: 'chess.tile', material: 'chess.last' },
  selected: { geometry: 'chess.tile', material: 'chess.selected' },
  check: { geometry: 'chess.tile', material: 'chess.check' },
  move: { geometry: 'chess.dot', material: 'chess.target' },
  capture: { geometry: 'chess.corners', material: 'chess.target' },
};

const mark = (kind: keyof typeof looks, square: Square) => ({
  key: `${kind} ${square}`,
  components: [Transform(centerOf(square)), Mesh(looks[kind])],
});

export const marksProjection = (store: ChessStore): ProjectionDef<ChessState> => ({
  name: 'chess.marks',
  store,
  select: ({ lastMove, selected, targets, check }) => [lastMove, selected, targets, check],
  sync: ({ lastMove, selected, targets, check }, world) =>
    world.sync('chess.marks', [
      ...lastMove.map((square) => mark('last', square)),
      ...targets.map(({ square, captures }) => mark(captures ? 'capture' : 'move', square)),
      ...(selected ? [mark('selected', selected)] : []),
      ...(check && check !== selected ? [mark('check', check)] : []),
    ]),
});
