import { times } from '../../../common/scripts/noise.ts';
import { faceted, shade } from '../../../common/scripts/paint.ts';
import { createPaintedModel } from '../../../common/scripts/painted-model.ts';
import { addFigure, skinned, wave, type Bones, type Skeleton } from '../../../common/scripts/rig.ts';
import { sheet } from '../../../common/scripts/shapes.ts';
import { bannerCloth } from '../level/fittings.ts';
import { flagstaff, standards } from '../level/site.ts';
import { palette } from '../palette.ts';

const length = 2.2;
const links = 4;

/** Each cloth hangs straight down at rest, on a chain of bones. The last is the pennant. */
const chains = [...standards, flagstaff].map((at, cloth) => ({
  at,
  names: times(links, (link) => `Cloth${cloth}.${link}`),
}));

const skeleton: Skeleton = { Root: [[0, 0, 0]] };
for (const { at, names } of chains) {
  names.forEach((name, link) => {
    skeleton[name] = [[at[0], at[1] - (link * length) / links, at[2]], names[link - 1] ?? 'Root'];
  });
}

function blow(bones: Bones, phase: number): void {
  chains.forEach(({ at, names }, cloth) => {
    const flutter = at === flagstaff ? 0.4 : 0.13;
    const gust = 1 + 0.4 * wave(phase + cloth * 0.15);
    names.forEach((name, link) => {
      const ripple = wave(phase * 3 - link * 0.27 + cloth * 0.4);
      bones[name].rotation.set(
        flutter * ripple - 0.13 * gust,
        link * 0.09 * wave(phase * 2 + cloth),
        link * 0.03 * gust,
      );
    });
    if (at === flagstaff) bones[names[0]].rotation.set(0, -0.6 + 0.2 * wave(phase * 3), Math.PI / 2, 'YZX');
  });
}

const pennant = () =>
  faceted(
    ({ index }) => shade(palette.crimson, index % 4 < 2 ? 1 : 0.85),
    sheet(1, 8, (u, v) => [(u - 0.5) * 0.8 * v, (v - 1) * length, 0]),
  );

/** The cloths that blow in the wind, each at its place in the level. */
export function makeBanners(): Promise<Uint8Array> {
  const model = createPaintedModel();
  const Thin = chains.flatMap(({ at, names }) => {
    const shapes = at === flagstaff ? [pennant()] : bannerCloth(1, length);
    return shapes.map((shape) => skinned(skeleton, names, shape.translate(...at)));
  });
  addFigure(model, 'Banners', skeleton, { Thin }, { Wind: { seconds: 4, steps: 36, pose: blow } });
  return model.toGlb();
}
