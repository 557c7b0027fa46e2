import { Camera, Environment, Light, Mesh, Transform, type Contract } from 'triptych-engine/shared';
import { defineSim, serveSim, type World } from 'triptych-engine/sim';
import { cubes, cubeX, cubeY, sun, swayAt, turnAt } from '../../workload.ts';

export type Cubes = Contract<{ scenes: { 'cubes/wall': void }; readSources: { seconds: number } }>;

function place(world: World<Cubes>): void {
  const { x, qy, qw } = world.columns(Transform);
  const sway = swayAt(world.time.elapsed);
  const half = turnAt(world.time.elapsed) / 2;
  const [sin, cos] = [Math.sin(half), Math.cos(half)];
  world.query(Mesh).forEach((e, index) => {
    x[e] = cubeX(index, sway);
    qy[e] = sin;
    qw[e] = cos;
  });
}

const sim = defineSim<Cubes>({
  id: 'cubes',
  geometries: { cube: { type: 'box', size: [cubes.size, cubes.size, cubes.size] } },
  materials: { paint: { type: 'matte', color: cubes.color } },
  systems: [{ name: 'place', run: place }],
  readSources: { seconds: (world) => world.time.elapsed },
  scenes: {
    'cubes/wall'(world) {
      const { intensity, ...position } = sun;
      world.resource(Environment).background = cubes.background;
      world.spawn(Transform({ z: cubes.cameraZ }), Camera({ fov: cubes.fov }));
      world.spawn(Transform(position), Light({ intensity }));
      for (let i = 0; i < cubes.count; i++) {
        world.spawn(Transform({ y: cubeY(i) }), Mesh({ geometry: 'cube', material: 'paint' }));
      }
    },
  },
});

serveSim([sim]);
