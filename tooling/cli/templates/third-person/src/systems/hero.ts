import { Character } from 'triptych-engine/physics';
import { physics } from 'triptych-engine/physics/sim';
import { Animator, damp, portable, ThirdPersonCamera } from 'triptych-engine/shared';
import { viewRelative, type SystemDef } from 'triptych-engine/sim';
import { Hero, type Cove } from '../contract.ts';

/** In metres a second. */
export const RUN_SPEED = 5;
const JUMP_SPEED = 7.2;
/** How quickly the hero answers the controls. Less is like ice. */
const GRIP = 14;

export const moveHero: SystemDef<Cove> = {
  name: 'moveHero',
  run(world, delta) {
    const [hero] = world.query(Hero);
    const [camera] = world.query(ThirdPersonCamera);
    const wish = viewRelative(world, camera, world.input.vector('move'));
    const [x, , z] = world.get(hero, Character).move;
    world.set(hero, Character, {
      move: [damp(x, wish.x * RUN_SPEED, GRIP, delta), 0, damp(z, wish.z * RUN_SPEED, GRIP, delta)],
    });
    if (world.input.justPressed('jump')) world.use(physics).jump(hero, JUMP_SPEED);

    const { heading } = world.columns(Hero);
    if (wish.x !== 0 || wish.z !== 0) heading[hero] = turnToward(heading[hero], portable.atan2(wish.x, wish.z), delta);
    world.setEuler(hero, 0, heading[hero]);
  },
};

/** Eases an angle toward another, the short way round. */
function turnToward(from: number, to: number, delta: number): number {
  const turn = portable.atan2(portable.sin(to - from), portable.cos(to - from));
  return damp(to - turn, to, GRIP, delta);
}

export const animateHero: SystemDef<Cove> = {
  name: 'animateHero',
  run(world) {
    const [hero] = world.query(Hero);
    const { grounded, move } = world.get(hero, Character);
    const pace = portable.hypot(move[0], move[2]) / RUN_SPEED;
    const clip = !grounded ? 'Jump' : pace > 0.1 ? 'Run' : 'Idle';
    world.play(hero, clip, { fade: 0.15 });
    // The legs keep up with a stick that is pushed part of the way.
    world.set(hero, Animator, { speed: clip === 'Run' ? pace : 1 });
  },
};
