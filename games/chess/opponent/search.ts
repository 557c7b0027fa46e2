import { evaluate, worth } from './evaluate.ts';
import { levels, type Level } from './levels.ts';
import { fromOf, inCheck, listMoves, parseFen, play, promotionOf, toLan, toOf, type Position } from './position.ts';

export interface Question {
  fen: string;
  /** The FEN of each earlier position of the game. Going back to one is counted as a draw. */
  earlier: string[];
  level: Level;
  /** On its clock. It spends a thirtieth of that at most, so that a slow machine does not lose on time. */
  secondsLeft?: number;
}

const mate = 100_000;
const maxPly = 32;

/** Alpha-beta with a quiescence search, one half-move deeper at a time. Gives the move as in `e2e4`. */
export function findMove({ fen, earlier, level, secondsLeft = Infinity }: Question, random = Math.random): string {
  const { depth: maxDepth, nodes, whim } = levels[level];
  const root = parseFen(fen);
  const seen = new Set(earlier.map((one) => keyOf(parseFen(one))));
  const searcher = createSearcher(nodes, performance.now() + (secondsLeft * 1000) / 30);
  const options = listMoves(root).flatMap((move) => {
    const next = play(root, move);
    return next ? [{ move, next, repeats: seen.has(keyOf(next)), bonus: Math.round(random() * whim) }] : [];
  });

  for (let depth = 1; depth <= maxDepth && options.length > 1; depth++) {
    let best = -Infinity;
    // The best so far is kept first, so a round that is cut short can only have improved on the one before.
    for (const option of options.slice()) {
      const { next, repeats, bonus } = option;
      const score = repeats ? 0 : -searcher.search(next, depth - 1, 1, -Infinity, bonus - best);
      if (searcher.exhausted()) return toLan(options[0].move);
      if (score + bonus <= best) continue;
      best = score + bonus;
      options.unshift(...options.splice(options.indexOf(option), 1));
    }
    if (best > mate / 2) break;
  }
  return toLan(options[0].move);
}

const keyOf = ({ board, side }: Position): string => `${side}:${board.join()}`;

const gainOf = ({ board }: Position, move: number): number =>
  worth[Math.abs(board[toOf(move)])] + worth[promotionOf(move)];

function createSearcher(budget: number, deadline: number) {
  /** How often each quiet move has refuted another. */
  const refutations = new Int32Array(1 << 14);

  /** Captures first, the biggest victim by the smallest attacker, because good moves early cut off the most. */
  function promise(position: Position, move: number): number {
    const gain = gainOf(position, move);
    return gain ? 1e8 + gain * 10 - Math.abs(position.board[fromOf(move)]) : refutations[move];
  }

  /** Below a depth of 1 it follows only captures and the ways out of check, until the position is quiet. */
  function search(position: Position, depth: number, ply: number, alpha: number, beta: number): number {
    if (--budget % 4096 === 0 && performance.now() > deadline) budget = -1;
    if (budget < 0 || ply >= maxPly) return evaluate(position);
    const checked = inCheck(position, position.side);
    const settling = depth <= 0 && !checked;
    let best = settling ? evaluate(position) : -Infinity;
    if (best >= beta) return best;

    let moves = listMoves(position);
    if (settling) moves = moves.filter((move) => gainOf(position, move) > Math.max(0, alpha - best - 200));
    moves.sort((a, b) => promise(position, b) - promise(position, a));

    let tried = 0;
    for (const move of moves) {
      const next = play(position, move);
      if (!next) continue;
      alpha = Math.max(alpha, best);
      const quiet = gainOf(position, move) === 0;
      // A late, quiet move is seldom the best, so it gets a full search only after passing a shallow one.
      const doubtful = ++tried > 4 && depth >= 3 && quiet && !checked;
      if (doubtful && -search(next, depth - 2, ply + 1, -alpha - 1, -alpha) <= alpha) continue;
      best = Math.max(best, -search(next, checked && depth > 0 ? depth : depth - 1, ply + 1, -beta, -alpha));
      if (best < beta) continue;
      if (quiet && depth > 0) refutations[move] += depth * depth;
      return best;
    }
    if (settling) return Math.max(best, alpha);
    // A later mate scores less by more than any whim, so that the winner gets on with it.
    if (tried === 0) return checked ? ply * 200 - mate : 0;
    return Math.max(best, alpha);
  }

  return { search, exhausted: (): boolean => budget < 0 };
}
