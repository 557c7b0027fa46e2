import { MathUtils } from 'three';
import { drawImage } from '../../common/scripts/image.ts';
import { fractal } from '../../common/scripts/noise.ts';

/** A sprite sheet of four puffs, two by two. They are grey, for an effect to tint. */
export const makeSmoke = (): Promise<Buffer> =>
  drawImage(
    256,
    256,
    (u, v) => {
      const [x, y] = [u, v].map((along) => ((along * 2) % 1) * 2 - 1);
      const puff = Math.floor(u * 2) + 2 * Math.floor(v * 2);
      const billows = fractal({ x, y, z: puff * 3.3 }, 2.2, 3, 5);
      const radius = Math.hypot(x, y);
      const alpha =
        MathUtils.smoothstep(0.8 - radius + billows * 0.5, 0, 0.4) * MathUtils.smoothstep(-radius, -1, -0.85);
      const grey = 0.84 + billows * 0.35 - y * 0.12;
      return [grey, grey, grey, alpha];
    },
    4,
  )
    .webp({ quality: 85 })
    .toBuffer();
