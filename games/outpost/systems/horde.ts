import { Agent } from 'triptych-engine/navmesh';
import { particles } from 'triptych-engine/particles/sim';
import { Animator, Model, Transform, vec3, type Entity, type Vec3 } from 'triptych-engine/shared';
import type { SystemDef, World } from 'triptych-engine/sim';
import { Brute, Corpse, Enemy, Health, Siege, type Outpost } from '../contract.ts';

/** Each enemy decides and bites on one tick in so many, which spreads the work. */
export const thinkInterval = 15;
/** An enemy turns on a hero who is this near. */
const temper = 4;
const reach = { hero: 1.1, gate: 1.6, beacon: 2.4 };
const fade = { fade: 0.15 };
const [here, heroAt] = [vec3.create(), vec3.create()];

export function spawnEnemy(world: World<Outpost>, at: Vec3, isBrute: boolean): Entity {
  const [size, health, bite] = isBrute ? [2.5, 30, 20] : [0.85 + world.random() * 0.3, 1, 2.5];
  const roll = world.random();
  const enemy = world.spawn(
    Transform({ ...at, sx: size, sy: size, sz: size }),
    Model('enemy'),
    Animator({ clip: 'Run', time: roll / 3 }),
    Agent({ speed: isBrute ? 1.8 : 2.2 + world.random() }),
    Enemy({ prefers: isBrute || roll < 0.55 ? 'gate' : roll < 0.92 ? 'beacon' : 'hero', bite }),
    Health({ left: health, full: health }),
  );
  if (isBrute) world.add(enemy, Brute());
  return enemy;
}

/** Returns whether that killed it. */
export function hurt(world: World<Outpost>, enemy: Entity, damage: number): boolean {
  world.worldPosition(enemy, here).y += 0.5;
  world.use(particles).burst('embers', here);
  if ((world.columns(Health).left[enemy] -= damage) > 0) return false;
  world.remove(enemy, Enemy, Agent, Brute);
  world.add(enemy, Corpse(0.6));
  world.play(enemy, 'Die', { loop: false });
  world.resource(Siege).kills++;
  return true;
}

export const horde: SystemDef<Outpost> = {
  name: 'outpost.horde',
  scenes: ['outpost/siege'],
  run(world, delta) {
    const enemies = world.query(Enemy);
    if (enemies.length === 0) return;
    const victims = { hero: world.find('hero')!, gate: world.find('Gate'), beacon: world.find('Beacon')! };
    const targets = { ...victims, gate: world.find('GateFront')! };
    const health = world.columns(Health).left;
    world.worldPosition(victims.hero, heroAt);
    const [agent, enemy] = [world.get(enemies[0], Agent), world.get(enemies[0], Enemy)];

    for (let turn = world.time.tick % thinkInterval; turn < enemies.length; turn += thinkInterval) {
      const entity = enemies[turn];
      world.get(entity, Agent, agent);
      world.get(entity, Enemy, enemy);
      const isProvoked = vec3.distance(world.worldPosition(entity, here), heroAt) < temper;
      const goal = isProvoked ? 'hero' : victims[enemy.prefers] ? enemy.prefers : 'beacon';
      const isNewGoal = world.resolve(agent.target) !== targets[goal];
      if (isNewGoal) world.set(entity, Agent, { target: targets[goal], stopDistance: reach[goal] });

      const isBiting = !isNewGoal && agent.status === 'arrived';
      world.play(entity, isBiting ? 'Attack' : 'Run', fade);
      if (isBiting) health[victims[goal]!] -= enemy.bite * delta * thinkInterval;
    }
  },
};

export const corpses: SystemDef<Outpost> = {
  name: 'outpost.corpses',
  run(world, delta) {
    const { seconds } = world.columns(Corpse);
    for (const corpse of world.query(Corpse)) if ((seconds[corpse] -= delta) <= 0) world.despawn(corpse);
  },
};
