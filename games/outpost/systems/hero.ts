import { Character } from 'triptych-engine/physics';
import { physics } from 'triptych-engine/physics/sim';
import {
  Animator,
  Attachment,
  clamp,
  Model,
  Name,
  Parent,
  ThirdPersonCamera,
  Transform,
  type Entity,
} from 'triptych-engine/shared';
import { viewRelative, type SystemDef, type World } from 'triptych-engine/sim';
import { Health, Weapon, type Outpost } from '../contract.ts';

const speed = 6;
const jumpSpeed = 7.5;
/** Health that comes back in a second. */
const recovery = 4;

const steps = [0.02, 0.32].map((time) => ({ time, action: 'outpost.step' as const }));
export const footsteps = { Run: steps, Back: steps, Left: steps, Right: steps };

export function spawnHero(world: World<Outpost>): Entity {
  const hero = world.spawn(
    Name('hero'),
    Transform(world.worldPosition(world.find('HeroStart')!)),
    Model('hero'),
    Animator({ clip: 'Idle' }),
    Character({ gravityScale: 2 }),
    Health({ left: 100, full: 100 }),
  );
  const weapon = world.spawn(Transform(), Model('weapon'), Parent(hero), Attachment({ bone: 'Hand.R' }));
  world.spawn(Name('muzzle'), Transform({ y: 0.1, z: 0.86 }), Parent(weapon));
  return hero;
}

/** The legs go the way of the stick, while the body above them aims. */
function animate(world: World<Outpost>, hero: Entity, pitch: number): void {
  const { x, y } = world.input.vector('move');
  const [Right, Left, Run, Back] = [x, -x, y, -y].map((lean) => Math.max(0, lean));
  const legs = { Right, Left, Run, Back, Idle: Math.max(0, 1 - Right - Left - Run - Back) };
  world.blend(hero, world.get(hero, Character).grounded ? legs : { Jump: 1 }, { fade: 0.15 });

  const arms = { Aim: 1 - clamp(Math.abs(pitch), 0, 1), AimUp: clamp(pitch, 0, 1), AimDown: clamp(-pitch, 0, 1) };
  world.blend(hero, world.resource(Weapon).raised > 0 ? arms : {}, { mask: 'Spine', fade: 0.1 });
}

export const hero: SystemDef<Outpost> = {
  name: 'outpost.hero',
  run(world, delta) {
    const [hero, camera] = [world.find('hero')!, world.find('camera')!];
    const { x, z } = viewRelative(world, camera, world.input.vector('move'));
    world.set(hero, Character, { move: [x * speed, 0, z * speed] });
    if (world.input.justPressed('jump')) world.use(physics).jump(hero, jumpSpeed);

    // The model faces +Z, and the camera -Z.
    const { yaw, pitch } = world.get(camera, ThirdPersonCamera);
    world.setEuler(hero, 0, yaw + Math.PI);
    animate(world, hero, pitch);

    const { left, full } = world.columns(Health);
    if (left[hero] > 0) left[hero] = Math.min(full[hero], left[hero] + recovery * delta);
  },
  actions: { 'outpost.step': ({ world }) => world.playSound('step', { volume: 0.4 }) },
};
