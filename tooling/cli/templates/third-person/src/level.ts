import { Character, Collider, RigidBody } from 'triptych-engine/physics';
import {
  Camera,
  Environment,
  Light,
  Model,
  Name,
  ThirdPersonCamera,
  Transform,
  Trigger,
  Triggerable,
  type Entity,
} from 'triptych-engine/shared';
import type { ModelNodeInfo, World } from 'triptych-engine/sim';
import { Coin, Hero, Platform, Respawn, Score, type Cove } from './contract.ts';

type Role = (world: World<Cove>, entity: Entity, node: ModelNodeInfo) => void;

/** What an object in the level becomes, by its custom property `role`. */
const roles: Record<string, Role> = {
  // An object with no `role` is solid.
  solid(world, entity, { hasMesh }) {
    if (hasMesh) world.add(entity, Collider({ shape: 'mesh' }));
  },
  scenery() {},
  spawn: spawnHero,
  coin(world, entity) {
    world.add(entity, Coin(), Trigger({ id: 'coin', type: 'collision', radius: 0.4 }));
    world.resource(Score).total++;
  },
  crate(world, entity) {
    world.add(entity, RigidBody(), Collider({ shape: 'hull', density: 20 }), Respawn(world.worldPosition(entity)));
  },
  platform(world, entity, { name, extras }) {
    const end = world.find(String(extras.to));
    if (end === undefined) throw new Error(`The platform "${name}" needs a \`to\` that names another object.`);
    const [from, to] = [world.worldPosition(entity), world.worldPosition(end)];
    world.add(entity, RigidBody({ type: 'kinematic' }), Collider({ shape: 'hull' }));
    world.add(entity, Platform({ from: [from.x, from.y, from.z], to: [to.x, to.y, to.z] }));
  },
};

export function spawnLevel(world: World<Cove>): void {
  world.spawnModel('level', {
    onNode(entity, node) {
      const role = 'role' in node.extras ? roles[String(node.extras.role)] : roles.solid;
      if (!role) throw new Error(`The \`role\` of "${node.name}" must be one of: ${Object.keys(roles).join(', ')}.`);
      role(world, entity, node);
    },
  });
  if (world.query(Hero).length !== 1) {
    throw new Error('The level needs one object whose `role` is "spawn". Export it with Custom Properties ticked.');
  }
  spawnDaylight(world);
}

function spawnHero(world: World<Cove>, marker: Entity): void {
  const place = world.worldPosition(marker);
  const hero = world.spawn(
    Name('hero'),
    Hero({ heading: Math.PI }),
    Transform(place),
    Respawn(place),
    Model('hero'),
    Character({ radius: 0.35, height: 1.6, gravityScale: 2 }),
    // The box that collects coins. It is centred on the feet, so it is twice the hero's height.
    Triggerable({ size: [0.7, 3.2, 0.7] }),
  );
  const follow = ThirdPersonCamera({ target: hero, distance: 6.5, height: 1.6, pitch: -0.28 });
  world.spawn(Transform(), Camera({ minAspect: 0.8 }), follow);
}

function spawnDaylight(world: World<Cove>): void {
  world.spawn(Transform({ x: -6, y: 9, z: 5 }), Light({ color: 0xffefd6, intensity: 0.75, shadows: true }));
  world.spawn(Light({ type: 'hemisphere', color: 0xd0e2ff, groundColor: 0xf0d4b4, intensity: 0.6 }));
  Object.assign(world.resource(Environment), {
    background: { top: 0x3d86e0, horizon: 0xcfeaf5, bottom: 0xcfeaf5 },
    fog: { color: 0xcfeaf5, near: 30, far: 160 },
  });
}
