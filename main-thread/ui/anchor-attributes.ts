/** Reads the attributes that go with `data-anchor`. */
import { fail } from '../../shared/errors/triptych-error.ts';
import { vec3, type Vec3 } from '../../shared/math/vec3.ts';

function readNumbers(element: HTMLElement, attribute: string): number[] | undefined {
  return element
    .getAttribute(attribute)
    ?.trim()
    .split(/[\s,]+/)
    .map(Number);
}

export function readOffset(element: HTMLElement): Vec3 {
  const [x, y, z, extra] = readNumbers(element, 'data-anchor-offset') ?? [0, 0, 0];
  if (!Number.isFinite(x + y + z) || extra !== undefined) {
    fail('BAD_BINDING', 'Its data-anchor-offset must be three numbers, such as "0 1.5 0".');
  }
  return vec3.create(x, y, z);
}

/** One to four numbers of pixels, in the order of CSS's `inset`. */
export function readInset(element: HTMLElement): Record<'top' | 'right' | 'bottom' | 'left', number> | undefined {
  const numbers = readNumbers(element, 'data-anchor-inset');
  if (!numbers) return undefined;
  if (numbers.length > 4 || !numbers.every(Number.isFinite)) {
    fail('BAD_BINDING', 'Its data-anchor-inset must be one to four numbers of pixels, such as "60 8 8 8".');
  }
  const [top, right = top, bottom = top, left = right] = numbers;
  return { top, right, bottom, left };
}

/** The distance at which a label has its own size, and the limits of its scale. */
export function readScaling(element: HTMLElement): Record<'distance' | 'min' | 'max', number> | undefined {
  const numbers = readNumbers(element, 'data-anchor-scale');
  if (!numbers) return undefined;
  const [distance, min = 0, max = 1] = numbers;
  if (numbers.length > 3 || !numbers.every(Number.isFinite) || !(distance > 0 && min >= 0 && max >= min && max > 0)) {
    const rule = 'a distance above 0, which the least and the greatest scale may follow';
    fail('BAD_BINDING', `Its data-anchor-scale must be ${rule}, such as "10 0.5 1".`);
  }
  return { distance, min, max };
}
