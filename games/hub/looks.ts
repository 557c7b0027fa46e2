import type { GeometrySpec, MaterialSpec } from 'triptych-engine/shared';
import { catalog, type Listing } from './catalog.ts';
import { card } from './layout.ts';

function roundedBox(width: number, height: number, radius: number): [number, number][] {
  return Array.from({ length: 24 }, (_, at) => {
    const corner = Math.floor(at / 6);
    const angle = ((corner + (at % 6) / 5) * Math.PI) / 2;
    const x = (corner % 3 === 0 ? 1 : -1) * (width / 2 - radius);
    const y = (corner < 2 ? 1 : -1) * (height / 2 - radius);
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
}

/** A flat, rounded panel whose colour runs from top to bottom. */
function panel(width: number, height: number, radius: number, [top, bottom]: Listing['colors']): GeometrySpec {
  const points = roundedBox(width, height, radius);
  return {
    type: 'triangles',
    positions: points.flatMap(([x, y]) => [x, y, 0]),
    colors: points.map(([, y]) => (y > 0 ? top : bottom)),
    indices: points.slice(2).flatMap((_, at) => [0, at + 1, at + 2]),
  };
}

const { width, height, art } = card;

const face = ({ colors }: Listing): GeometrySpec => ({
  type: 'group',
  parts: [
    {
      type: 'extrude',
      points: roundedBox(width + 0.04, height + 0.04, 0.3),
      depth: 0.3,
      translate: [0, 0, -0.17],
      color: 0x39425e,
    },
    panel(width, height, 0.28, [0x1f263b, 0x141929]),
    { ...panel(art.width, art.height, 0.17, colors), translate: [art.x, art.y, 0.02] },
  ],
});

export const geometries: Record<string, GeometrySpec> = Object.fromEntries(
  catalog.flatMap((listing) => [
    [`hub.emblem ${listing.scene}`, listing.emblem],
    [`hub.card ${listing.scene}`, face(listing)],
  ]),
);

export const materials: Record<string, MaterialSpec> = {
  'hub.emblem': { type: 'lit', roughness: 0.45, doubleSided: true },
};
