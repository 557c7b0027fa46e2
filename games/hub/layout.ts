/**
 * Where the cards go, in world units. The camera looks straight at them and the style sheet works out the same scale,
 * so the HTML lies exactly on the 3D cards at any size.
 */
export const card = { width: 9.4, height: 3.5, art: { x: -3, y: 0, width: 3.12, height: 3.22 } };

export type Orientation = 'landscape' | 'portrait';

const gap = 0.45;
const header = 2.2;
const margin = 0.6;

export interface Layout {
  /** What must be in view. */
  width: number;
  height: number;
  /** The upper edge of the cards. */
  top: number;
  card: { width: number; height: number };
  spots: { x: number; y: number }[];
}

export function layOut(count: number, orientation: Orientation): Layout {
  const columns = orientation === 'landscape' ? 3 : 1;
  const rows = Math.ceil(count / columns);
  const width = columns * (card.width + gap) - gap;
  const height = rows * (card.height + gap) - gap;
  const top = (height - header) / 2;
  const spots = Array.from({ length: count }, (_, at) => ({
    x: (at % columns) * (card.width + gap) + (card.width - width) / 2,
    y: top - Math.floor(at / columns) * (card.height + gap) - card.height / 2,
  }));
  return { width: width + margin * 1.5, height: height + header + margin * 3, top, card, spots };
}
