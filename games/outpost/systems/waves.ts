import { navmesh } from 'triptych-engine/navmesh/sim';
import { Character } from 'triptych-engine/physics';
import type { SystemDef, World } from 'triptych-engine/sim';
import { Enemy, Health, Siege, SpawnPoint, waves, type Outpost } from '../contract.ts';
import { markOnMap } from '../scene/minimap.ts';
import { spawnEnemy } from './horde.ts';

/** Seconds of quiet before a wave, and over which its enemies then appear. */
const [lull, arrival] = [7, 8];
/** One enemy in so many is a brute. */
const bruteInterval = 163;
/** The minimap has no room for more of a wave. */
const mostDots = 350;

export function announceWave(world: World<Outpost>, wave: number): void {
  Object.assign(world.resource(Siege), { wave, countdown: lull, unspawned: waves[wave] });
}

function end(world: World<Outpost>, won: boolean, headline: string): void {
  const hero = world.find('hero')!;
  const { wave, kills } = world.resource(Siege);
  world.set(hero, Character, { move: [0, 0, 0] });
  world.blend(hero, {}, { mask: 'Spine', fade: 0.2 });
  world.play(hero, won ? 'Idle' : 'Fall', { loop: won, fade: 0.2 });
  world.modes.replace('ended', { won, headline, kills, wave: wave + 1, seconds: world.time.elapsed });
}

/** Spawns those that are due. The first waves come from the first of the level's spawn points, and later ones from all. */
function release(world: World<Outpost>): void {
  const siege = world.resource(Siege);
  const points = world.query(SpawnPoint).slice(0, siege.wave + 1);
  const size = waves[siege.wave];
  const notYetDue = Math.max(0, size * (1 + siege.countdown / arrival));
  for (; siege.unspawned > notYetDue; siege.unspawned--) {
    const from = world.worldPosition(points[siege.unspawned % points.length]);
    const at = world.use(navmesh).randomPoint({ from, radius: 6 }) ?? from;
    const enemy = spawnEnemy(world, at, siege.unspawned % bruteInterval === 80);
    if (siege.unspawned % Math.ceil(size / mostDots) === 0) markOnMap(world, enemy, 'outpost.dot', 0xff5a3c, 12);
  }
}

export const waveSystem: SystemDef<Outpost> = {
  name: 'outpost.waves',
  run(world, delta) {
    const siege = world.resource(Siege);
    const health = world.columns(Health).left;
    if (health[world.find('hero')!] <= 0) return end(world, false, 'You have fallen');
    if (health[world.find('Beacon')!] <= 0) return end(world, false, 'The beacon is out');

    if (siege.countdown > 0 && siege.countdown <= delta) world.playSound('horn');
    siege.countdown -= delta;
    release(world);
    if (siege.unspawned > 0 || world.query(Enemy).length > 0) return;
    if (siege.wave === waves.length - 1) end(world, true, 'The beacon still burns');
    else announceWave(world, siege.wave + 1);
  },
};
