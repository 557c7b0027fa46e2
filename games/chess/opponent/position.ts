/**
 * The search's own board. chess.js judges the game, but spells out every move that it lists, which is far too slow
 * to look ahead with.
 *
 * A square is `rank * 16 + file`, so one that is off the board has a bit of 0x88 set. White's pieces are positive.
 * A move is `from | to << 7 | promotion << 14`.
 */
export interface Position {
  readonly board: number[];
  /** 1 for White, -1 for Black. */
  readonly side: number;
  /** A bit for each of `rookHomes` whose rook may still castle. */
  readonly castling: number;
  readonly enPassant: number;
}

export const [PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING] = [1, 2, 3, 4, 5, 6];

const letters = ' pnbrqk';
const straight = [1, -1, 16, -16];
const diagonal = [15, 17, -15, -17];
const around = [...straight, ...diagonal];
const steps = [[], [], [14, 18, 31, 33, -14, -18, -31, -33], diagonal, straight, around, around];
const rookHomes = [0x07, 0x00, 0x77, 0x70];

export const fromOf = (move: number): number => move & 127;
export const toOf = (move: number): number => (move >> 7) & 127;
export const promotionOf = (move: number): number => move >> 14;

const nameOf = (square: number): string => 'abcdefgh'[square & 7] + ((square >> 4) + 1);

/** As in `e2e4` or `a7a8q`. */
export const toLan = (move: number): string =>
  nameOf(fromOf(move)) + nameOf(toOf(move)) + letters[promotionOf(move)].trim();

export function parseFen(fen: string): Position {
  const [placement, turn, rights, target] = fen.split(' ');
  const board = Array.from({ length: 128 }, () => 0);
  placement.split('/').forEach((row, fromTop) => {
    let square = (7 - fromTop) * 16;
    for (const letter of row) {
      const type = letters.indexOf(letter.toLowerCase());
      if (type < 0) square += Number(letter);
      else board[square++] = letter === letters[type] ? -type : type;
    }
  });
  return {
    board,
    side: turn === 'w' ? 1 : -1,
    castling: ['K', 'Q', 'k', 'q'].reduce((bits, right, bit) => bits | (rights.includes(right) ? 1 << bit : 0), 0),
    enPassant: target === '-' ? -1 : (Number(target[1]) - 1) * 16 + 'abcdefgh'.indexOf(target[0]),
  };
}

function isAttacked(board: number[], square: number, by: number): boolean {
  for (const step of steps[KNIGHT]) if (!((square + step) & 0x88) && board[square + step] === by * KNIGHT) return true;
  for (let way = 0; way < 8; way++) {
    const step = around[way];
    let at = square + step;
    while (!(at & 0x88) && board[at] === 0) at += step;
    if (at & 0x88) continue;
    const type = board[at] * by;
    if (type === QUEEN || type === (way < 4 ? ROOK : BISHOP)) return true;
    if (at === square + step && (type === KING || (type === PAWN && way >= 4 && step * by < 0))) return true;
  }
  return false;
}

export const inCheck = ({ board }: Position, side: number): boolean =>
  isAttacked(board, board.indexOf(side * KING), -side);

/** Includes moves that leave the king in check, which `play` refuses. */
export function listMoves(position: Position): number[] {
  const { board, side } = position;
  const moves: number[] = [];
  for (let from = 0; from < 120; from++) {
    const type = board[from] * side;
    if (type <= 0) continue;
    if (type === PAWN) addPawnMoves(position, from, moves);
    if (type === KING) addCastling(position, from, moves);
    for (const step of steps[type]) {
      for (let to = from + step; !(to & 0x88) && board[to] * side <= 0; to += step) {
        moves.push(from | (to << 7));
        if (board[to] !== 0 || type === KNIGHT || type === KING) break;
      }
    }
  }
  return moves;
}

function addPawnMoves({ board, side, enPassant }: Position, from: number, moves: number[]): void {
  const ahead = from + side * 16;
  for (let to = ahead - 1; to <= ahead + 1; to++) {
    if (to & 0x88 || !(to === ahead ? board[to] === 0 : board[to] * side < 0 || to === enPassant)) continue;
    if ((to >> 4) % 7 !== 0) moves.push(from | (to << 7));
    else for (let type = QUEEN; type >= KNIGHT; type--) moves.push(from | (to << 7) | (type << 14));
  }
  const far = ahead + side * 16;
  if (from >> 4 === (side > 0 ? 1 : 6) && board[ahead] === 0 && board[far] === 0) moves.push(from | (far << 7));
}

function addCastling({ board, side, castling }: Position, king: number, moves: number[]): void {
  for (let bit = 0; bit < 4; bit++) {
    const rook = rookHomes[bit];
    if (!(castling & (1 << bit)) || rook >> 4 !== king >> 4 || board[rook] !== side * ROOK) continue;
    const step = Math.sign(rook - king);
    let at = king + step;
    while (board[at] === 0) at += step;
    if (at !== rook || isAttacked(board, king, -side) || isAttacked(board, king + step, -side)) continue;
    moves.push(king | ((king + 2 * step) << 7));
  }
}

/** The position after a move, unless that leaves the mover in check. */
export function play(position: Position, move: number): Position | undefined {
  const { side } = position;
  const board = position.board.slice();
  const from = fromOf(move);
  const to = toOf(move);
  const type = board[from] * side;
  board[from] = 0;
  board[to] = side * (promotionOf(move) || type);
  if (type === PAWN && to === position.enPassant) board[to - side * 16] = 0;
  if (type === KING && Math.abs(to - from) === 2) {
    board[to > from ? from + 3 : from - 4] = 0;
    board[(from + to) / 2] = side * ROOK;
  }
  let { castling } = position;
  if (type === KING) castling &= side > 0 ? 0b1100 : 0b0011;
  for (let bit = 0; bit < 4; bit++) if (rookHomes[bit] === from || rookHomes[bit] === to) castling &= ~(1 << bit);
  const enPassant = type === PAWN && Math.abs(to - from) === 32 ? (from + to) / 2 : -1;
  const next = { board, side: -side, castling, enPassant };
  return inCheck(next, side) ? undefined : next;
}
