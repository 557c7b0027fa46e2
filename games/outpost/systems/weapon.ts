import { particles } from 'triptych-engine/particles/sim';
import { physics } from 'triptych-engine/physics/sim';
import { Transform, vec3, type Entity, type Vec3 } from 'triptych-engine/shared';
import { Priority, type SystemDef, type World } from 'triptych-engine/sim';
import { Debris, Enemy, Keg, Weapon, type Outpost } from '../contract.ts';
import { explode, lightFuse } from './blasts.ts';
import { hurt } from './horde.ts';

export const blastInterval = 2.5;
const shotInterval = 0.1;
const range = 70;
/** How many enemies one shot goes through. */
const pierce = 5;
/** How much wider a shot is for each metre, so that a stick or a thumb can hit what is far away. */
const spread = 0.012;

/** The enemies on a ray, nearest first. They have no colliders, so each counts as a ball. */
function enemiesOnRay(world: World<Outpost>, origin: Vec3, direction: Vec3, length: number) {
  const { x, y, z, sy: scale } = world.columns(Transform);
  const hits: { enemy: Entity; distance: number }[] = [];
  const offset = vec3.create();
  for (const enemy of world.query(Enemy)) {
    const radius = 0.5 * scale[enemy];
    vec3.set(offset, x[enemy] - origin.x, y[enemy] + radius - origin.y, z[enemy] - origin.z);
    const distance = vec3.dot(offset, direction);
    const miss = vec3.length(vec3.addScaled(offset, offset, direction, -distance));
    if (distance > 0 && distance < length && miss < radius + distance * spread) hits.push({ enemy, distance });
  }
  return hits.toSorted((a, b) => a.distance - b.distance);
}

/** Follows the line of the crosshair, from abreast of the hero, through so many enemies at most. */
function trace(world: World<Outpost>, most: number) {
  const [hero, camera] = [world.find('hero')!, world.find('camera')!];
  const direction = vec3.rotate(vec3.create(), vec3.create(0, 0, -1), world.worldRotation(camera));
  const origin = world.worldPosition(camera);
  const muzzle = world.worldPosition(world.find('muzzle')!);
  vec3.addScaled(origin, origin, direction, Math.max(0, vec3.distance(origin, muzzle) - 1.5));

  const wall = world.use(physics).raycast({ origin, direction, maxDistance: range, exclude: hero });
  const hits = enemiesOnRay(world, origin, direction, wall?.distance ?? range).slice(0, most);
  const isSpent = hits.length === most;
  const end = vec3.addScaled(origin, origin, direction, isSpent ? hits[most - 1].distance : (wall?.distance ?? range));
  world.use(particles).burst('muzzle', muzzle, { direction });
  world.use(particles).burst('tracer', muzzle, { to: end });
  return { direction, end, hits, wall: isSpent ? undefined : wall };
}

function shoot(world: World<Outpost>): void {
  const { direction, end, hits, wall } = trace(world, pierce);
  world.playSound('shot', { volume: 0.5, rate: 0.95 + world.random() / 10 });
  for (const { enemy } of hits) hurt(world, enemy, 1);
  if (hits.length > 0) world.playSound('squeal', { at: hits[0].enemy, rate: 0.8 + world.random() / 2 });
  if (!wall) return;

  for (const effect of ['sparks', 'smoke']) world.use(particles).burst(effect, end, { direction: wall.normal });
  world.playSound('hit', { at: end, volume: 0.5 });
  if (world.has(wall.entity, Keg)) lightFuse(world, wall.entity, 0);
  if (world.has(wall.entity, Debris)) world.use(physics).applyImpulse(wall.entity, direction, end);
}

export const weapon: SystemDef<Outpost> = {
  name: 'outpost.weapon',
  // After the camera has moved, so that a shot goes where this tick's picture aims.
  priority: Priority.cameras + 1,
  run(world, delta) {
    const timers = world.resource(Weapon);
    for (const name of ['shot', 'blast', 'raised'] as const) timers[name] = Math.max(0, timers[name] - delta);
    if (world.input.pressed('fire') && timers.shot === 0) {
      Object.assign(timers, { shot: shotInterval, raised: 2 });
      shoot(world);
    }
    if (world.input.pressed('blast') && timers.blast === 0) {
      Object.assign(timers, { blast: blastInterval, raised: 2 });
      explode(world, trace(world, 1).end, 6);
    }
  },
};
