import { navmesh } from 'triptych-engine/navmesh/sim';
import { physics } from 'triptych-engine/physics/sim';
import { portable, ThirdPersonCamera, vec3, type Entity, type Vec3 } from 'triptych-engine/shared';
import type { World } from 'triptych-engine/sim';
import type { TestEngine } from 'triptych-engine/testing';
import { Enemy, Weapon, type Outpost } from '../contract.ts';

/** The ticks between two of its decisions. */
const reaction = 10;

const wrap = (angle: number): number => portable.atan2(portable.sin(angle), portable.cos(angle));
const yawOf = ({ x, z }: Vec3): number => portable.atan2(-x, -z);
const between = (from: Vec3, to: Vec3): Vec3 => vec3.subtract(vec3.create(), to, from);

/** Moves the mouse so that the camera looks in a direction. */
export function aim({ world, input }: TestEngine<Outpost>, direction: Vec3): void {
  const { yaw, pitch, sensitivity } = world.get(world.find('camera')!, ThirdPersonCamera);
  const [right, up] = [wrap(yaw - yawOf(direction)), portable.asin(direction.y / vec3.length(direction)) - pitch];
  input.movePointer(right / sensitivity, up / sensitivity);
}

/** Plays from the wall over the gate until the siege ends, with the mouse and a stick. */
export async function playSiege(t: TestEngine<Outpost>): Promise<void> {
  const { world, input } = t;
  while (world.mode === 'fighting') {
    const sight = chooseSight(world);
    input.pointerButton('primary', sight !== undefined);
    input.pointerButton('secondary', sight !== undefined);
    if (sight) aim(t, sight);

    const yaw = sight ? yawOf(sight) : world.get(world.find('camera')!, ThirdPersonCamera).yaw;
    const way = wayTo(world, choosePost(world, sight !== undefined));
    const heading = way ? yawOf(way) - yaw : 0;
    input.gamepadStick('leftStick', way ? -portable.sin(heading) : 0, way ? portable.cos(heading) : 0);
    await t.step(reaction);
  }
}

/** The line from the camera to the nearest enemy in sight, or to the thickest crowd when the blast is ready. */
function chooseSight(world: World<Outpost>): Vec3 | undefined {
  const [hero, eye] = [world.find('hero')!, world.worldPosition(world.find('camera')!)];
  const sightOf = (enemy: Entity): Vec3 => between({ ...eye, y: eye.y - 0.5 }, world.worldPosition(enemy));
  const enemies = world.query(Enemy);
  const sample = enemies.filter((_, at) => at % Math.ceil(enemies.length / 40) === 0);
  const isCharged = world.resource(Weapon).blast < reaction / 60;
  const costOf = (enemy: Entity): number =>
    isCharged ? -world.within(enemy, 4, Enemy).length : vec3.length(sightOf(enemy));
  return [world.nearest(hero, 6, Enemy) ?? [], sample]
    .flat()
    .map((enemy) => ({ direction: sightOf(enemy), cost: costOf(enemy) }))
    .toSorted((a, b) => a.cost - b.cost)
    .map(({ direction }) => direction)
    .find(
      (direction) =>
        !world.use(physics).raycast({ origin: eye, direction, maxDistance: vec3.length(direction) - 1, exclude: hero }),
    );
}

/** The edge of the walkway that faces the greater threat. With the last few enemies out of sight, it hunts them down. */
function choosePost(world: World<Outpost>, hasTarget: boolean): Vec3 {
  const enemies = world.query(Enemy);
  if (!hasTarget && enemies.length > 0 && enemies.length < 60) return world.worldPosition(enemies[0]);
  const post = world.worldPosition(world.find('HeroStart')!);
  return { ...post, z: post.z + (world.nearest(world.find('Beacon')!, 8, Enemy) ? 2 : -1) };
}

/** The hero's next stretch of the path to a point. */
function wayTo(world: World<Outpost>, goal: Vec3): Vec3 | undefined {
  const feet = world.worldPosition(world.find('hero')!);
  const path = world.use(navmesh).findPath(feet, goal);
  const next = path?.points.find((point) => vec3.distance(point, feet) > 0.6);
  return next && between(feet, next);
}
