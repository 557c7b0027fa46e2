import { Chess, DEFAULT_POSITION } from 'chess.js';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { listMoves, parseFen, play, toLan } from './position.ts';
import { findMove } from './search.ts';

const best = (fen, level, earlier = []) => findMove({ fen, level, earlier }, () => 0);

test("the search's board allows the same moves as chess.js, all through random games", () => {
  const starts = fc.constantFrom(
    DEFAULT_POSITION,
    'r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1',
    'r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1',
    '8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1',
    'rnbqkbnr/ppp1p1pp/8/3pPp2/8/8/PPPP1PPP/RNBQKBNR w KQkq f6 0 3',
  );
  const property = fc.property(starts, fc.array(fc.nat(), { minLength: 20, maxLength: 20 }), (fen, choices) => {
    const chess = new Chess(fen);
    let position = parseFen(fen);
    for (const choice of choices) {
      const moves = listMoves(position).filter((move) => play(position, move));
      const legal = chess.moves({ verbose: true }).map(({ lan }) => lan);
      expect(moves.map(toLan).toSorted()).toEqual(legal.toSorted());
      if (moves.length === 0) break;
      const move = moves[choice % moves.length];
      position = play(position, move);
      chess.move(toLan(move));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

describe.each(['novice', 'club'])('the %s', (level) => {
  test('gives mate in one', () => {
    expect(best('6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1', level)).toBe('a1a8');
  });

  test('does not give its queen for a guarded pawn', () => {
    expect(best('4k3/8/2p5/3p4/8/8/3Q4/4K3 w - - 0 1', level)).not.toBe('d2d5');
  });

  test('moves an attacked queen to safety', () => {
    const chess = new Chess('rnb1kbnr/ppp1pppp/8/3q4/8/2N5/PPPP1PPP/R1BQKBNR b KQkq - 1 3');
    chess.move(best(chess.fen(), level));
    expect(chess.moves({ verbose: true }).filter(({ captured }) => captured === 'q')).toEqual([]);
  });
});

test('the club player gives up a rook for mate in two', () => {
  expect(best('kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1', 'club')).toBe('a1a6');
});

test('the expert sees a mate in three', () => {
  expect(best('r5rk/5p1p/5R2/4B3/8/8/7P/7K w - - 0 1', 'expert')).toBe('f6a6');
});

test('with no time left, the expert still gives a legal move', () => {
  const move = findMove({ fen: DEFAULT_POSITION, level: 'expert', earlier: [], secondsLeft: 0 });
  expect(new Chess().move(move).color).toBe('w');
});

test('the side that is losing goes back to an earlier position', () => {
  const chess = new Chess('7k/8/8/8/8/8/Q7/7K w - - 0 1');
  const earlier = ['Qb1', 'Kg7', 'Qa2'].map((move) => chess.move(move).before);
  expect(best(chess.fen(), 'club')).not.toBe('g7h8');
  expect(best(chess.fen(), 'club', earlier)).toBe('g7h8');
});

test('the club player mates a lone king with a queen', () => {
  const chess = new Chess('8/8/8/4k3/8/8/8/KQ6 w - - 0 1');
  const earlier = [];
  while (!chess.isGameOver()) earlier.push(chess.move(best(chess.fen(), 'club', earlier)).before);
  expect(chess.isCheckmate()).toBe(true);
});
