import { Transform, Velocity } from '../../shared/components/spatial.ts';
import type { World } from '../world/world.ts';

export function movementSystem(world: World, delta: number): void {
  const { x, y, z } = world.columns(Transform);
  const { x: vx, y: vy, z: vz } = world.columns(Velocity);
  for (const e of world.query(Transform, Velocity)) {
    x[e] += vx[e] * delta;
    y[e] += vy[e] * delta;
    z[e] += vz[e] * delta;
  }
}
