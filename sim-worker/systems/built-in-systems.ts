import { animationSystem } from '../animation/animation-system.ts';
import type { WorldState } from '../world/create-world.ts';
import { followCameraSystem, lateFollowSystem } from './follow-camera-system.ts';
import { movementSystem } from './movement-system.ts';
import { lateOrbitSystem, orbitCameraSystem } from './orbit-camera-system.ts';

/** Where the built-in Systems run. A game's run at 0 unless told otherwise, and after a built-in of equal priority. */
export const Priority = {
  time: -2000,
  input: -1000,
  animation: 1000,
  movement: 2000,
  transforms: 3000,
  triggers: 4000,
  cameras: 5000,
  publishing: 6000,
} as const;

export interface ScheduledSystem {
  name: string;
  priority: number;
  run(state: WorldState, delta: number): void;
  /** Also runs, with a delta of 0, when a world is changed without ticking, so that its picture is whole. */
  settles?: boolean;
}

function timeSystem({ time }: WorldState, delta: number): void {
  time.tick++;
  time.elapsed += delta;
  time.delta = delta;
}

export const builtInSystems: readonly ScheduledSystem[] = [
  { name: 'engine.time', priority: Priority.time, run: timeSystem },
  { name: 'engine.input', priority: Priority.input, run: ({ input }) => input.advance() },
  { name: 'engine.animation', priority: Priority.animation, run: animationSystem },
  { name: 'engine.movement', priority: Priority.movement, run: ({ world }, delta) => movementSystem(world, delta) },
  { name: 'engine.transforms', priority: Priority.transforms, run: ({ poses }) => poses.propagate(), settles: true },
  { name: 'engine.triggers', priority: Priority.triggers, run: ({ triggers }) => triggers.run() },
  { name: 'engine.followCamera', priority: Priority.cameras, run: followCameraSystem, settles: true },
  { name: 'engine.orbitCamera', priority: Priority.cameras, run: orbitCameraSystem, settles: true },
  { name: 'engine.lateFollow', priority: Priority.publishing, run: lateFollowSystem },
  { name: 'engine.lateOrbit', priority: Priority.publishing, run: lateOrbitSystem },
  { name: 'engine.triggerJumps', priority: Priority.publishing, run: ({ triggers }) => triggers.noteJumps() },
];
