import { Obstacle } from 'triptych-engine/navmesh';
import { Emitter } from 'triptych-engine/particles';
import { Collider, RigidBody } from 'triptych-engine/physics';
import { Hidden, Parent, RenderLayers, Tint, type Entity } from 'triptych-engine/shared';
import type { ModelNodeInfo, World } from 'triptych-engine/sim';
import { boolean, number, object, optional, parse, picklist, tuple } from 'valibot';
import { Beam, Debris, Health, Keg, Lift, SpawnPoint, type Outpost } from '../contract.ts';
import { spawnDusk } from '../looks.ts';

/** The custom properties that a node of the level may have. */
const Properties = object({
  solid: optional(boolean()),
  invisible: optional(boolean()),
  role: optional(picklist(['floor', 'crate', 'block', 'keg', 'beam', 'lift', 'spawn', 'torch'])),
  size: optional(tuple([number(), number(), number()]), [1, 1, 1]),
  rise: optional(number(), 0),
});

function setUpNode(world: World<Outpost>, node: Entity, { name, extras }: ModelNodeInfo): void {
  const { solid, invisible, role, size, rise } = parse(Properties, extras);
  const { y } = world.worldPosition(node);
  if (solid) world.add(node, Collider({ shape: 'mesh' }));
  if (invisible) world.add(node, Hidden());
  // Bodies cost less to rest on a box than on triangles, and to move with no parent. The level's root is at the origin.
  if (role === 'floor') world.add(node, Collider({ size, offset: [0, -size[1] / 2, 0] }));
  if (role) world.remove(node, Parent);

  if (role === 'crate' || role === 'block' || role === 'keg')
    world.add(node, Debris(), RigidBody(), Collider({ size }));
  if (role === 'keg') world.add(node, Keg());
  if (role === 'block') world.add(node, Tint(0xffffff - 0x101010 * Math.floor(world.random() * 4)));
  if (role === 'beam') world.add(node, Beam(), Collider({ size }));
  if (role === 'lift') {
    world.add(node, Lift({ low: y, high: y + rise }), RigidBody({ type: 'kinematic' }), Collider({ size }));
  }
  if (role === 'spawn') world.add(node, SpawnPoint());
  if (role === 'torch') world.add(node, Emitter({ effect: 'torch' }));

  if (name === 'Gate') world.add(node, Obstacle({ size }), Health({ left: 1200, full: 1200 }));
  if (name === 'Beacon') world.add(node, Health({ left: 3500, full: 3500 }));
  if (name === 'BeaconFlame') world.add(node, Emitter({ effect: 'beacon' }));
  if (name === 'Map') world.add(node, RenderLayers('map'));
}

export function spawnLevel(world: World<Outpost>): void {
  world.spawnModel('level', { onNode: (entity, node) => setUpNode(world, entity, node) });
  spawnDusk(world);
}
