import type { Color, Move } from 'chess.js';
import { levels } from '../opponent/levels.ts';
import type { ChessState } from '../store.ts';
import type { Match } from './match.ts';
import { sideNames } from './outcome.ts';
import { trackPieces } from './pieces.ts';

const points = { p: 1, n: 3, b: 3, r: 5, q: 9, k: 0 };

/** A match as the store holds it. */
export function describe(match: Match): Partial<ChessState> {
  const { chess, settings, outcome, canUndo } = match;
  const turn = chess.turn();
  const pieces = trackPieces(match.startFen, match.moves);
  const last = match.moves.at(-1);
  const whitesLead = pieces
    .filter((piece) => piece.captured === undefined)
    .reduce((sum, { color, type }) => sum + (color === 'w' ? points[type] : -points[type]), 0);
  return {
    record: match.toRecord(),
    settings,
    pieces,
    turn,
    outcome,
    canUndo,
    lastMove: last ? [last.from, last.to] : [],
    check: chess.inCheck() ? chess.findPiece({ type: 'k', color: turn })[0] : null,
    status: statusOf(match),
    moves: scoreSheet(match.moves),
    players: {
      w: { name: nameOf(match, 'w'), lead: Math.max(0, whitesLead) },
      b: { name: nameOf(match, 'b'), lead: Math.max(0, -whitesLead) },
    },
  };
}

function nameOf({ settings: { opponent, side } }: Match, color: Color): string {
  if (opponent === 'friend') return sideNames[color];
  return color === side ? 'You' : levels[opponent].name;
}

function statusOf(match: Match): string {
  const { chess, outcome, settings } = match;
  if (outcome) return `${outcome.headline} ${outcome.reason}`;
  if (!match.isHuman(chess.turn())) return 'Thinking…';
  const prompt = settings.opponent === 'friend' ? `${sideNames[chess.turn()]} to move` : 'Your move';
  return chess.inCheck() ? `Check! ${prompt}` : prompt;
}

function scoreSheet(moves: readonly Move[]): ChessState['moves'] {
  const rows: ChessState['moves'] = [];
  for (const { color, san, before } of moves) {
    if (color === 'w' || rows.length === 0) rows.push({ number: Number(before.split(' ')[5]), white: '…', black: '' });
    rows.at(-1)![color === 'w' ? 'white' : 'black'] = san;
  }
  return rows;
}
