import fc from 'fast-check';
import { Euler, Object3D, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { Mesh, Parent, Transform } from 'triptych-engine/shared';
import { describe, expect, it } from 'vitest';
import { coded, startSim } from '../../tooling/test-support/start-sim.ts';

const number = fc.integer({ min: -30, max: 30 }).map((n) => n / 10);
const triple = fc.tuple(number, number, number);
const asQuaternion = ({ x, y, z, w }) => new Quaternion(x, y, z, w);

function chain(world, length) {
  const links = [];
  while (links.length < length) links.push(world.spawn(Transform({ x: 1 }), Parent(links.at(-1))));
  return links;
}

describe('a hierarchy', () => {
  it('places entities where three.js does, at once and in the frame, whatever the order of their ids', async () => {
    const node = fc.record({ at: triple, angles: triple, scale: fc.constantFrom(0.5, 1, 1.5), parent: fc.nat() });
    await fc.assert(
      fc.asyncProperty(fc.array(node, { minLength: 3 }), async (nodes) => {
        const { world, step, picture } = await startSim();
        const entities = nodes.map(() => world.spawn(Transform, Mesh)).toReversed();
        const objects = nodes.map(() => new Object3D());
        nodes.forEach(({ at: [x, y, z], angles, scale, parent }, i) => {
          if (i > 0) world.add(entities[i], Parent(entities[parent % i]));
          world.set(entities[i], Transform, { x, y, z, sx: scale, sy: scale, sz: scale });
          world.setEuler(entities[i], ...angles);
          if (i > 0) objects[parent % i].add(objects[i]);
          objects[i].position.set(x, y, z);
          objects[i].scale.setScalar(scale);
          objects[i].rotation.copy(new Euler(...angles, 'YXZ'));
        });
        const now = entities.map((e) => [world.worldPosition(e), asQuaternion(world.worldRotation(e))]);
        await step();
        objects.forEach((object, i) => {
          const { current } = picture().meshes.get(world.ref(entities[i]));
          for (const [position, rotation] of [
            now[i],
            [new Vector3(...current), new Quaternion().fromArray(current, 3)],
          ]) {
            expect(object.getWorldPosition(new Vector3()).distanceTo(position)).toBeLessThan(1e-4);
            expect(Math.abs(object.getWorldQuaternion(new Quaternion()).dot(rotation))).toBeCloseTo(1, 5);
          }
          expect(object.getWorldScale(new Vector3()).distanceTo(new Vector3().fromArray(current, 7))).toBeLessThan(
            1e-4,
          );
        });
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  it('turns a child toward a point in the world as three.js turns a camera', async () => {
    const { world } = await startSim();
    const parent = world.spawn(Transform({ x: 3, y: 1 }));
    const child = world.spawn(Transform({ z: 2 }), Parent(parent));
    world.setEuler(parent, 0.3, 1.1, -0.4);
    world.lookAt(child, { x: -4, y: 5, z: 6 });
    const camera = new PerspectiveCamera();
    camera.position.copy(world.worldPosition(child));
    camera.lookAt(-4, 5, 6);
    expect(Math.abs(camera.quaternion.dot(asQuaternion(world.worldRotation(child))))).toBeCloseTo(1, 6);
  });

  it('refuses to turn an entity toward what is no point, or by what is no angle', async () => {
    const { world } = await startSim();
    const [e, other] = chain(world, 2);
    expect(() => world.lookAt(e, other)).toThrow(coded('BAD_VALUE', /lookAt/));
    expect(() => world.setEuler(e, { x: 0, y: 1, z: 0 })).toThrow(coded('BAD_VALUE', /setEuler/));
    expect(world.get(e, Transform).qw).toBe(1);
  });

  it('refuses to make an entity its own ancestor, and stays as it was', async () => {
    const { world, step } = await startSim();
    const [top, middle, bottom] = chain(world, 3);
    expect(() => world.add(top, Parent(bottom))).toThrow(coded('HIERARCHY_CYCLE', /own ancestor/));
    expect(() => world.set(middle, Parent, { entity: world.ref(middle) })).toThrow(coded('HIERARCHY_CYCLE'));
    await step();
    expect(world.worldPosition(bottom).x).toBe(3);
  });

  it('follows writes to the Parent column, also those that turn a chain upside down', async () => {
    const { world, step } = await startSim();
    const [top, middle, bottom] = chain(world, 3);
    const { entity } = world.columns(Parent);
    [entity[top], entity[middle], entity[bottom]] = [middle, world.ref(bottom), 0];
    await step();
    expect([top, middle, bottom].map((e) => world.worldPosition(e).x)).toEqual([3, 2, 1]);
    entity[bottom] = top;
    await expect(step()).rejects.toThrow(coded('HIERARCHY_CYCLE'));
  });

  it('despawns descendants with their ancestor, but not one that has left', async () => {
    const { world } = await startSim();
    const links = chain(world, 5);
    const sibling = world.spawn(Parent(links[1]));
    world.remove(links[3], Parent);
    world.despawn(links[1]);
    expect([...links, sibling].map((e) => world.isAlive(e))).toEqual([true, false, false, true, true, false]);
    expect(() => world.spawn(Parent(links[1]))).toThrow(coded('DEAD_ENTITY', /Parent/));
  });

  it('still says where a child was, to the System that despawned it', async () => {
    const { world } = await startSim();
    const [top, middle, bottom] = chain(world, 3);
    world.set(top, Transform, { x: 10 });
    world.despawn(middle);
    world.despawn(top);
    expect([top, middle, bottom].map((e) => world.worldPosition(e).x)).toEqual([10, 11, 12]);
  });

  it('passes a pose through an entity with no Transform', async () => {
    const { world } = await startSim();
    const group = world.spawn(Parent(world.spawn(Transform({ x: 5 }))));
    expect(world.worldPosition(world.spawn(Transform({ x: 1 }), Parent(group))).x).toBe(6);
  });

  it('can be 1,024 ancestors deep, and no more', async () => {
    const { world, step } = await startSim({}, { capacity: 2000 });
    const links = chain(world, 1025);
    expect(() => world.spawn(Parent(links.at(-1)))).toThrow(coded('LIMIT_EXCEEDED', /1024/));
    await step();
    expect(world.worldPosition(links.at(-1)).x).toBe(1025);
  });
});
