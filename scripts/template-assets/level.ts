import type { Mesh } from '@gltf-transform/core';
import { Color, IcosahedronGeometry, type BufferGeometry } from 'three';
import { between, jitter, times } from '../../games/common/scripts/noise.ts';
import { painted } from '../../games/common/scripts/paint.ts';
import {
  createPaintedModel,
  type NodeOptions,
  type PaintedModel,
  type Parts,
} from '../../games/common/scripts/painted-model.ts';
import { box, column, loft, type Point } from '../../games/common/scripts/shapes.ts';

/** Each is a material, which is easier to change in an editor than vertex colours are. */
const colors = {
  Grass: 0x86c867,
  Leaves: 0x56b267,
  Sand: 0xf3dfb0,
  Wall: 0xe2a877,
  Cliff: 0xb98a66,
  Wood: 0xd99a4e,
  Timber: 0x8f5a32,
  Sea: 0x2aa7c9,
  Shallows: 0x58cdd4,
  Red: 0xf2643a,
  Gold: 0xffc933,
};

type MaterialName = keyof typeof colors;
type Piece = [material: MaterialName, shape: BufferGeometry];

function createMesh(model: PaintedModel, name: string, pieces: Piece[]): Mesh {
  const parts: Parts = {};
  for (const [material, shape] of pieces) (parts[material] ??= []).push(painted(0xffffff, shape));
  const mesh = model.mesh(name, parts);
  for (const primitive of mesh.listPrimitives()) {
    primitive.getAttribute('COLOR_0')!.dispose();
    const material = primitive.getMaterial()!;
    const { r, g, b } = new Color(colors[material.getName() as MaterialName]);
    material.setBaseColorFactor([r, g, b, 1]);
  }
  return mesh;
}

const SEA_LEVEL = -1.4;
/** The height of the terrace, the pillar and the tower. The hero jumps 1.3 m, and a crate is 1 m. */
const TOP = 2;

/** A rectangle with its corners cut off, as a ring for `loft`. */
function outline(width: number, depth: number, corner: number, y: number): Point[] {
  const [x, z] = [width / 2, depth / 2];
  const half: Point[] = [
    [x - corner, y, z],
    [x, y, z - corner],
    [x, y, corner - z],
    [x - corner, y, -z],
  ];
  return [...half, ...half.map(([across, , along]): Point => [-across, y, -along])];
}

/** A block from `bottom` up to 0, under a slab of another colour that stands out a little. */
function block(
  width: number,
  depth: number,
  corner: number,
  bottom: number,
  side: MaterialName,
  top: MaterialName,
): Piece[] {
  const prism = (inset: number, ...heights: number[]) =>
    loft(heights.map((y) => outline(width - inset, depth - inset, corner, y)));
  return [
    [side, prism(0.2, bottom, -0.2)],
    [top, prism(0, -0.2, 0)],
  ];
}

const ball = (radius: number, at: Point) => new IcosahedronGeometry(radius, 1).translate(...at);

function tree(): Piece[] {
  const trunk = column(6, [
    [0, 0.26],
    [2.4, 0.15],
  ]);
  return [
    ['Timber', trunk],
    ['Leaves', ball(1.2, [0, 3.1, 0])],
    ['Leaves', ball(0.75, [0.85, 2.6, 0.3])],
  ];
}

function crate(): Piece[] {
  const edges = [-0.43, 0.43].flatMap((a) =>
    [-0.43, 0.43].flatMap((b) => [
      box([0.14, 1, 0.14], [a, 0, b]),
      box([0.72, 0.14, 0.14], [0, a, b]),
      box([0.14, 0.14, 0.72], [a, b, 0]),
    ]),
  );
  return [['Wood', box([0.92, 0.92, 0.92], [0, 0, 0])], ...edges.map((edge): Piece => ['Timber', edge])];
}

function coin(): Piece[] {
  const disc = column(12, [
    [-0.03, 0.22],
    [-0.06, 0.26],
    [-0.06, 0.34],
    [0.06, 0.34],
    [0.06, 0.26],
    [0.03, 0.22],
  ]);
  return [['Gold', disc.rotateX(Math.PI / 2)]];
}

/** They rise to the terrace along -Z, from their origin. */
const stairs = (): Piece[] =>
  times(8, (step): Piece[] => {
    const [height, z] = [((step + 1) * TOP) / 8, -0.25 - step * 0.5];
    return [
      ['Wall', box([3, height - 0.08, 0.5], [0, (height - 0.08) / 2, z])],
      ['Sand', box([3, 0.08, 0.5], [0, height - 0.04, z])],
    ];
  }).flat();

/** So does this. */
function ramp(): Piece[] {
  const wedge = (width: number, drop: number, bottom: (z: number) => number) =>
    loft(
      [-width / 2, width / 2].map((x): Point[] => [
        [x, bottom(0), 0],
        [x, bottom(-6), -6],
        [x, TOP - drop, -6],
        [x, -drop, 0],
      ]),
    );
  return [
    ['Wall', wedge(2.8, 0.2, () => -0.3)],
    ['Sand', wedge(3, 0, (z) => (-z / 6) * TOP - 0.2)],
  ];
}

const arch = (): Piece[] => [
  ...[-1.5, 1.5].map((x): Piece => ['Red', box([0.4, 3.5, 0.4], [x, 1.75, 0])]),
  ['Red', box([4.2, 0.35, 0.55], [0, 3.55, 0])],
  ['Sand', box([4.6, 0.14, 0.75], [0, 3.8, 0])],
];

function sea(): Piece[] {
  const shallows = (width: number, depth: number) => loft([0, 0.1].map((y) => outline(width, depth, width / 4, y)));
  return [
    ['Sea', box([600, 0.1, 600], [0, -0.08, 0])],
    ['Shallows', shallows(27, 29).translate(-1, 0, -1)],
    ['Shallows', shallows(8, 8).translate(16, -0.02, -7)],
  ];
}

function path(): Piece[] {
  const stone = () => box([1.5, 0.04, 0.9], [jitter(0.1), 0, 0]).rotateY(jitter(0.1));
  return times(7, (nth) => ['Sand', stone().translate(0, 0, nth * 1.2)]);
}

const hill = (): Piece[] => [
  ['Leaves', ball(1, [0, 0, 0]).scale(1.5, 0.8, 1.1)],
  ['Sand', ball(1, [0, 0, 0]).scale(1.9, 0.2, 1.5)],
];

export function makeLevel(): Promise<Uint8Array> {
  const model = createPaintedModel();
  const mesh = (name: string, pieces: Piece[]) => createMesh(model, name, pieces);
  const add = (name: string, pieces: Piece[], at: Point, extras?: NodeOptions['extras']) =>
    model.node(name, { mesh: mesh(name, pieces), at, extras });
  const scenery = { role: 'scenery' };

  model.node('Spawn', { at: [0, 0, 7], extras: { role: 'spawn' } });
  add('Island', block(22, 24, 2.5, -3, 'Cliff', 'Grass'), [-1, 0, -1]);
  add('Terrace', block(12, 6, 0.3, -TOP, 'Wall', 'Sand'), [-4, TOP, -7]);
  add('Stairs', stairs(), [0, 0, 0]);
  add('Ramp', ramp(), [-6, 0, 2]);
  add('Arch', arch(), [-3, TOP, -8]);
  add('Pillar', block(2, 2, 0.2, -TOP, 'Wall', 'Sand'), [5, TOP, -1]);
  add('Tower', block(5, 5, 1, -5, 'Wall', 'Grass'), [16, TOP, -7]);
  const platform = block(3, 3, 0.4, -0.45, 'Timber', 'Red');
  add('Platform', platform, [3.55, TOP, -7], { role: 'platform', to: 'Platform.End' });
  model.node('Platform.End', { at: [11.95, TOP, -7] });

  const crates: Record<string, Point> = {
    Crate: [5, 0.5, 3.5],
    'Crate.Low': [-3, 0.5, -1],
    'Crate.High': [-3, 1.5, -1],
  };
  const crateMesh = mesh('Crate', crate());
  for (const [name, at] of Object.entries(crates)) {
    model.node(name, { mesh: crateMesh, at, yaw: name === 'Crate' ? 0 : jitter(0.5), extras: { role: 'crate' } });
  }

  const coins: Record<string, Point> = {
    Path: [0, 0.9, 2.5],
    Stairs: [0, TOP + 0.9, -4.5],
    Ramp: [-6, 1.9, -1],
    Arch: [-3, TOP + 2.5, -8],
    Pillar: [5, TOP + 1.3, -1],
    Tower: [16, TOP + 0.9, -7],
  };
  const coinMesh = mesh('Coin', coin());
  coinMesh.listPrimitives()[0].getMaterial()!.setEmissiveFactor([0.45, 0.25, 0]).setRoughnessFactor(0.4);
  for (const [name, at] of Object.entries(coins)) {
    model.node(`Coin.${name}`, { mesh: coinMesh, at, extras: { role: 'coin' } });
  }

  const treeMesh = mesh('Tree', tree());
  const trees: Point[] = [
    [-10, 0, 0],
    [-9.5, 0, 7],
    [8.3, 0, 6.5],
    [-8.5, TOP, -8.7],
    [5, 0, -11.3],
    [17.3, TOP, -8.2],
  ];
  trees.forEach((at, nth) => model.node(`Tree.${nth}`, { mesh: treeMesh, at, yaw: between(0, 6) }));

  add('Sea', sea(), [0, SEA_LEVEL, 0], scenery);
  add('Path', path(), [0, 0, 0.8], scenery);
  const hillMesh = mesh('Hill', hill());
  times(11, (nth) => {
    const [angle, distance, size] = [nth * 0.57 + jitter(0.2), between(65, 110), between(5, 12)];
    const at: Point = [Math.sin(angle) * distance, SEA_LEVEL, Math.cos(angle) * distance];
    model
      .node(`Hill.${nth}`, { mesh: hillMesh, at, yaw: angle + jitter(1), extras: scenery })
      .setScale([size, size, size]);
  });
  return model.toGlb({ compress: false });
}
