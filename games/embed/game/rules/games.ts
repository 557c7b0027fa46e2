import { comet } from './comet.ts';
import { tide } from './tide.ts';

export const rulesOf = { tide, comet };

export type GameName = keyof typeof rulesOf;
