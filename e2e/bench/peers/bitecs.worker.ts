/** The movement system of bitecs's README, on typed arrays and with its columns taken out of the loop. */
import { addComponent, addEntity, createWorld, query } from 'bitecs';
import { expose } from 'comlink';
import { mark } from '../harness/turns.ts';
import { movers, speedOf, tickRate } from '../workload.ts';

const column = () => new Float32Array(movers + 1);
const world = createWorld({
  components: {
    Position: { x: column(), y: column(), z: column() },
    Velocity: { x: column(), y: column(), z: column() },
  },
  time: { delta: 1 / tickRate },
});

for (let index = 0; index < movers; index++) {
  const { Position, Velocity } = world.components;
  const eid = addEntity(world);
  addComponent(world, eid, Position);
  addComponent(world, eid, Velocity);
  Velocity.x[eid] = speedOf(index, 0);
  Velocity.y[eid] = speedOf(index, 1);
  Velocity.z[eid] = speedOf(index, 2);
}

function movementSystem(of: typeof world): void {
  const { Position, Velocity } = of.components;
  const { x, y, z } = Position;
  const { x: vx, y: vy, z: vz } = Velocity;
  const { delta } = of.time;
  const entities = query(of, [Position, Velocity]);
  // Indexed, because V8 sometimes settles on code for the README's `for…of` that is three times slower.
  for (let i = 0; i < entities.length; i++) {
    const eid = entities[i];
    x[eid] += vx[eid] * delta;
    y[eid] += vy[eid] * delta;
    z[eid] += vz[eid] * delta;
  }
}

function tick(): void {
  mark('move begins');
  movementSystem(world);
  mark('move ends');
}

let timer: ReturnType<typeof setInterval>;

const peer = {
  // At the engine's rate, or its caches would be warmer.
  start: () => void (timer = setInterval(tick, 1000 / tickRate)),
  stop: () => clearInterval(timer),
  /** Starts again from the origin, and gives the sum of the positions on each axis after that many ticks. */
  sumsAfter(ticks: number): number[] {
    const { x, y, z } = world.components.Position;
    for (const axis of [x, y, z]) axis.fill(0);
    for (let i = 0; i < ticks; i++) movementSystem(world);
    return [x, y, z].map((axis) => axis.reduce((sum, value) => sum + value));
  },
};
export type BitecsPeer = typeof peer;
expose(peer);
