import { PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { Camera, OrbitCamera, Parent, Transform, Velocity } from 'triptych-engine/shared';
import { describe, expect, it } from 'vitest';
import { startSim } from '../../tooling/test-support/start-sim.ts';

describe('Velocity', () => {
  it.each([10, 60, 144])('moves by units per second at %d ticks a second', async (tickRate) => {
    const { world, step } = await startSim({}, { tickRate });
    const e = world.spawn(Transform({ x: 1 }), Velocity({ x: 2, y: -3, z: 0.5 }));
    await step(tickRate);
    expect(world.worldPosition(e)).toEqual({ x: expect.closeTo(3), y: expect.closeTo(-3), z: expect.closeTo(0.5) });
  });
});

describe('OrbitCamera', () => {
  it('circles a moving child at its speed, and looks at it with no lag', async () => {
    const { world, step, picture } = await startSim();
    const ship = world.spawn(Transform, Velocity({ x: 6 }));
    const target = world.spawn(Transform({ y: 2 }), Parent(ship));
    world.spawn(
      Transform,
      Camera,
      OrbitCamera({ target, center: [0, 0, 1], distance: 5, pitch: 0.5, yaw: 1, speed: 2 }),
    );
    await step(30);

    const center = new Vector3(3, 2, 1);
    const expected = new PerspectiveCamera();
    expected.position.setFromSphericalCoords(5, Math.PI / 2 - 0.5, 2).add(center);
    expected.lookAt(center);
    const { current } = picture().camera;
    expect(expected.position.distanceTo(new Vector3(...current))).toBeLessThan(1e-4);
    expect(Math.abs(expected.quaternion.dot(new Quaternion().fromArray(current, 3)))).toBeCloseTo(1, 6);
  });

  it('keeps to its limits, and is in place before the first tick', async () => {
    const orbit = OrbitCamera({ distance: 100, maxDistance: 4, pitch: -1, minPitch: 0 });
    const { picture } = await startSim({ scenes: { 'demo/level': (world) => world.spawn(Transform, Camera, orbit) } });
    expect(picture().camera.current.slice(0, 3)).toEqual([0, 0, 4]);
  });

  it('carries its children along in the same tick', async () => {
    const { world, step, picture } = await startSim();
    const boom = world.spawn(Transform, OrbitCamera({ speed: 3 }));
    world.spawn(Transform, Camera, Parent(boom));
    await step(3);
    const { x, y, z } = world.get(boom, Transform);
    expect(picture().camera.current.slice(0, 3)).toEqual([x, y, z]);
  });
});
