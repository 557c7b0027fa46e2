import { Agent, NavLink, Obstacle } from 'triptych-engine/navmesh';
import { navmeshBaker } from 'triptych-engine/navmesh/baker';
import { navmesh } from 'triptych-engine/navmesh/sim';
import { Camera, Mesh, Name, portable, Transform, Velocity, type Entity } from 'triptych-engine/shared';
import { defineSim, type World } from 'triptych-engine/sim';

const pick = (world: World, entities: readonly Entity[]): Entity | undefined =>
  entities[Math.floor(world.random() * entities.length)];
const between = (world: World, min: number, max: number): number => min + world.random() * (max - min);

/** A yard with a turned wall, a ramp up to a bridge, and a tower. */
function bakeYard(world: World): void {
  const box = (x: number, y: number, z: number, sx: number, sy: number, sz: number): Entity =>
    world.spawn(Transform({ x, y, z, sx, sy, sz }), Mesh());
  const [wall, ramp] = [box(-3, 1, 0, 0.5, 2, 9), box(2, 1.1, -4, 6.5, 0.2, 2.5)];
  world.setEuler(wall, 0, 0.4);
  world.setEuler(ramp, 0, 0, 0.4);
  world
    .use(navmeshBaker)
    .bake([box(0, -0.5, 0, 18, 1, 18), wall, ramp, box(6.2, 2.35, 0, 2.5, 0.2, 10.5), box(1, 2, 4, 2, 4, 2)]);
}

function changeSomething(world: World): void {
  const spot = (): { x: number; y: number; z: number } => world.use(navmesh).randomPoint()!;
  const goal = (): [number, number, number] => Object.values(spot()) as [number, number, number];
  const agent = pick(world, world.query(Agent));
  const choice = world.random() * 100;
  if (choice < 35 || !agent) {
    const aims = [{ target: world.find('hero') }, { goal: [6, 2.5, 4] as const }, { goal: goal() }, { target: agent }];
    const values = {
      speed: between(world, 1, 6),
      radius: between(world, 0.2, 0.45),
      ...aims[Math.floor(world.random() * 4)],
    };
    world.spawn(Transform({ ...spot(), sx: 0.5, sz: 0.5 }), Mesh({ geometry: 'capsule' }), Agent(values));
  } else if (choice < 50) world.despawn(agent);
  else if (choice < 55) for (const each of world.query(Agent)) world.set(each, Agent, { goal: goal() });
  else if (choice < 65) world.set(agent, Agent, { stopped: world.random() < 0.3 });
  else if (choice < 75) world.teleport(agent, world.random() < 0.8 ? spot() : { y: 20 });
  else if (choice < 83) {
    const obstacle = world.spawn(Transform(spot()), Obstacle({ size: [between(world, 0.2, 4), 2, 0.4] }));
    world.setEuler(obstacle, 0, between(world, 0, 3));
    if (world.random() < 0.2) world.add(obstacle, Velocity({ x: 1 }));
  } else if (choice < 92) world.spawn(Transform(spot()), NavLink({ to: goal(), twoWay: world.random() < 0.5, arc: 1 }));
  else world.despawn(pick(world, world.query(choice < 98 ? Obstacle : NavLink)) ?? agent);
}

/**
 * A game that bakes a small level on its first tick. From then on it spawns, despawns and redirects agents, obstacles and
 * links at random, on that share of its ticks.
 */
export const createRandomNavMesh = (rate: number) =>
  defineSim({
    id: 'demo',
    plugins: [navmesh, navmeshBaker],
    systems: [
      {
        name: 'churn',
        run(world) {
          if (world.query(Mesh).length === 0) bakeYard(world);
          const angle = world.time.elapsed;
          world.set(world.find('hero')!, Transform, { x: 7 * portable.sin(angle), z: 7 * portable.cos(angle) });
          if (world.random() < rate) changeSomething(world);
        },
      },
    ],
    scenes: {
      'demo/level'(world) {
        world.spawn(Name('hero'), Transform());
        world.lookAt(world.spawn(Transform({ y: 16, z: 14 }), Camera()), { x: 0, y: 0, z: 0 });
      },
    },
  });
