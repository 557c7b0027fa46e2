import fc from 'fast-check';
import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import { clamp, damp, lerp, quat, vec3 } from 'triptych-engine/shared';
import { describe, expect, it } from 'vitest';

const number = fc.integer({ min: -400, max: 400 }).map((n) => n / 50);
const fraction = fc.integer({ min: 0, max: 100 }).map((n) => n / 100);
const vector = fc.tuple(number, number, number).map((xyz) => new Vector3(...xyz));
const rotation = vector.map((angles) => new Quaternion().setFromEuler(new Euler(...angles)));
const check = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 200 });

const expectVector = (actual, expected) => expect(expected.distanceTo(actual)).toBeLessThan(1e-9);
function expectRotation({ x, y, z, w }, expected) {
  const actual = new Quaternion(x, y, z, w);
  expect(actual.length()).toBeCloseTo(1, 9);
  expect(Math.abs(actual.dot(expected))).toBeCloseTo(1, 9);
}

/** Results are written over a copy of the first input, since `out` may be one. */
const overVector = (name, a, ...rest) => ((out) => vec3[name](out, out, ...rest))(vec3.create(a.x, a.y, a.z));
const overRotation = (name, a, ...rest) => ((out) => quat[name](out, out, ...rest))(quat.create(a.x, a.y, a.z, a.w));

describe('the maths helpers agree with three.js', () => {
  it('on vectors', () => {
    check(vector, vector, number, rotation, (a, b, n, q) => {
      expectVector(vec3.copy(vec3.create(), a), a);
      expectVector(overVector('add', a, b), a.clone().add(b));
      expectVector(overVector('subtract', a, b), a.clone().sub(b));
      expectVector(overVector('scale', a, n), a.clone().multiplyScalar(n));
      expectVector(overVector('addScaled', a, b, n), a.clone().addScaledVector(b, n));
      expectVector(overVector('cross', a, b), a.clone().cross(b));
      expectVector(overVector('lerp', a, b, n), a.clone().lerp(b, n));
      expectVector(overVector('normalize', a), a.clone().normalize());
      expectVector(overVector('rotate', a, q), a.clone().applyQuaternion(q));
      expect(vec3.dot(a, b)).toBeCloseTo(a.dot(b), 9);
      expect(vec3.length(a)).toBeCloseTo(a.length(), 9);
      expect(vec3.distance(a, b)).toBeCloseTo(a.distanceTo(b), 9);
    });
  });

  it('on rotations', () => {
    check(rotation, rotation, fraction, vector, (a, b, t, v) => {
      expectRotation(overRotation('multiply', a, b), a.clone().multiply(b));
      expectRotation(overRotation('invert', a), a.clone().invert());
      expectRotation(overRotation('slerp', a, b, t), a.clone().slerp(b, t));
      expectRotation(overRotation('slerp', a, a, t), a);
      expectRotation(overRotation('normalize', quat.create(a.x * 3, a.y * 3, a.z * 3, a.w * 3)), a);
      expectRotation(quat.fromEuler(quat.create(), ...v), new Quaternion().setFromEuler(new Euler(...v, 'YXZ')));
      const axis = new Vector3(0, 1, 0).applyQuaternion(a);
      expectRotation(quat.fromAxisAngle(quat.create(), axis, v.x), new Quaternion().setFromAxisAngle(axis, v.x));
    });
  });

  it('on looking along a direction', () => {
    const notVertical = fc.oneof(
      vector,
      fc.constantFrom(new Vector3(0, 0, 1), new Vector3(0, 2, -1), new Vector3(1, 0, 0)),
    );
    check(
      notVertical.filter(({ x, z }) => x !== 0 || z !== 0),
      (direction) => {
        const look = new Matrix4().lookAt(new Vector3(), direction, new Vector3(0, 1, 0));
        expectRotation(quat.fromDirection(quat.create(), direction), new Quaternion().setFromRotationMatrix(look));
      },
    );
  });

  it('on numbers', () => {
    check(number, number, fraction, (a, b, t) => {
      expect(clamp(a, -1, 2)).toBe(MathUtils.clamp(a, -1, 2));
      expect(lerp(a, b, t)).toBeCloseTo(MathUtils.lerp(a, b, t), 9);
      expect(damp(a, b, 3, t)).toBeCloseTo(MathUtils.damp(a, b, 3, t), 9);
    });
  });
});

describe('the maths helpers at their edges', () => {
  it.each([1, -1])('look straight along %d on Y', (y) => {
    const turned = quat.fromDirection(quat.create(), { x: 0, y, z: 0 });
    expectVector(overVector('rotate', { x: 0, y: 0, z: -1 }, turned), new Vector3(0, y, 0));
  });

  it('make no NaN of a zero', () => {
    expect(overVector('normalize', vec3.create())).toEqual(vec3.create());
    expect(overRotation('normalize', quat.create(0, 0, 0, 0))).toEqual(quat.create());
    expect(quat.fromDirection(quat.create(), vec3.create())).toEqual(quat.create());
  });
});
