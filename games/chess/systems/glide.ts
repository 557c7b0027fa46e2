import { lerp, portable, Transform } from 'triptych-engine/shared';
import type { SystemFn } from 'triptych-engine/sim';
import { Glide, Place } from '../contract.ts';

/** Eases everything to its `Place`. A new place in mid-flight starts a new glide from wherever the thing is. */
export const glide: SystemFn = (world, delta) => {
  const { x, y, z, sx, sy, sz } = world.columns(Transform);
  const { at, scale, hop, delay } = world.columns(Place);
  const { from, to, time, duration } = world.columns(Glide);

  for (const e of world.query(Transform, Place, Glide)) {
    const p = e * 3;
    const g = e * 4;
    if (to[g] !== at[p] || to[g + 1] !== at[p + 1] || to[g + 2] !== at[p + 2]) {
      for (let axis = 0; axis < 3; axis++) to[g + axis] = at[p + axis];
      to[g + 3] = scale[e];
      from[g] = x[e];
      from[g + 1] = y[e];
      from[g + 2] = z[e];
      from[g + 3] = sx[e];
      time[e] = -delay[e];
      duration[e] = 0.14 + 0.2 * Math.sqrt(portable.hypot(to[g] - x[e], to[g + 2] - z[e]));
    }
    if (time[e] >= duration[e]) continue;

    time[e] = Math.min(duration[e], time[e] + delta);
    const t = Math.max(0, time[e] / duration[e]);
    const eased = t * t * (3 - 2 * t);
    // A piece that is only picked up or put down does not hop.
    const travels = from[g] !== to[g] || from[g + 2] !== to[g + 2];
    if (travels && t === 1) world.playSound('knock', { at: e, rate: 0.9 + world.random() * 0.2 });
    x[e] = lerp(from[g], to[g], eased);
    y[e] = lerp(from[g + 1], to[g + 1], eased) + (travels ? hop[e] * 4 * t * (1 - t) : 0);
    z[e] = lerp(from[g + 2], to[g + 2], eased);
    sx[e] = sy[e] = sz[e] = lerp(from[g + 3], to[g + 3], eased);
  }
};
