import { Camera, Environment, Mesh, Transform, type Contract } from 'triptych-engine/shared';
import { defineSim, serveSim, type SystemFn } from 'triptych-engine/sim';
import { slider } from '../../workload.ts';

export type Slider = Contract<{ scenes: { 'slider/track': void }; modes: { sliding: void }; inputs: 'go' }>;

const slide: SystemFn<Slider> = (world, delta) => {
  const [square] = world.query(Mesh);
  if (world.input.pressed('go')) world.columns(Transform).x[square] += slider.speed * delta;
  if (world.input.justReleased('go')) world.teleport(square, { x: slider.startX });
};

serveSim([
  defineSim<Slider>({
    id: 'slider',
    geometries: { square: { type: 'box', size: [slider.size, slider.size, 1] } },
    materials: { white: { type: 'unlit', color: 0xffffff } },
    systems: [{ name: 'slide', run: slide }],
    scenes: {
      'slider/track'(world) {
        world.resource(Environment).background = 0x000000;
        world.spawn(
          Transform({ x: slider.width / 2, z: 10 }),
          Camera({ projection: 'orthographic', size: slider.height }),
        );
        world.spawn(Transform({ x: slider.startX }), Mesh({ geometry: 'square', material: 'white' }));
      },
    },
  }),
]);
