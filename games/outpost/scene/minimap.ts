import {
  Camera,
  CameraLayers,
  Mesh,
  Parent,
  RenderLayers,
  Tint,
  Transform,
  Viewport,
  type Entity,
  type GeometrySpec,
} from 'triptych-engine/shared';
import type { World } from 'triptych-engine/sim';
import type { Outpost } from '../contract.ts';

/** The style sheet puts its frame on the same rectangle. */
const corner = { x: 0.685, y: 0.02, width: 0.3, height: 0.26, aspect: 1 };

/** Both lie flat, and the arrow points along +Z. */
export const geometries: Record<string, GeometrySpec> = {
  'outpost.dot': { type: 'plane', width: 1.3, height: 1.3, rotate: [-Math.PI / 2, 0, 0] },
  'outpost.arrow': { type: 'triangles', positions: [0, 0, 5, 3, 0, -3, -3, 0, -3] },
};

/** Gives an entity a mark that only the minimap shows. The higher of two covers the other. */
export function markOnMap(world: World<Outpost>, entity: Entity, geometry: string, color: number, y: number): void {
  world.spawn(
    Parent(entity),
    Transform({ y }),
    Mesh({ geometry, material: 'unlit' }),
    Tint(color),
    RenderLayers('map'),
  );
}

export function spawnMinimap(world: World<Outpost>, hero: Entity): void {
  const camera = world.spawn(
    Transform({ y: 100 }),
    Camera({ projection: 'orthographic', size: 108 }),
    Viewport({ ...corner, background: 'color', color: 0x1c1530, fog: false, shadows: false }),
    CameraLayers({ sees: 'map' }),
  );
  world.setEuler(camera, -Math.PI / 2, 0);
  markOnMap(world, hero, 'outpost.arrow', 0x9ff3ff, 60);
}
