import { acos, asin, atan, atan2 } from './arctangent.ts';
import { exp, hypot, log, pow } from './powers.ts';
import { cos, sin, tan } from './sine.ts';

/**
 * `Math`'s functions of the same names, for sim code. JavaScript leaves their last bits, and those of `**`, to each
 * browser, and a replay drifts on such a bit. These use only operations that it defines exactly, so they give the same
 * result everywhere. The rest of `Math`, such as `sqrt`, `floor`, `abs` and `min`, is exact already.
 */
export const portable = { sin, cos, tan, asin, acos, atan, atan2, exp, log, pow, hypot };
