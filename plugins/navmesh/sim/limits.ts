import { TriptychError, type ErrorCode, type Vec3 } from 'triptych-engine/shared';

/** The most that a coordinate, size or speed may be. Further out, a `Transform` cannot hold a step. */
export const maxAmount = 1e6;

export function refuse(message: string, code: ErrorCode = 'BAD_VALUE'): never {
  throw new TriptychError(code, message);
}

export const isAmount = (value: unknown): boolean => typeof value === 'number' && Math.abs(value) <= maxAmount;

export function checkPoint(point: Readonly<Vec3> | undefined, name: string): void {
  if (isAmount(point?.x) && isAmount(point?.y) && isAmount(point?.z)) return;
  refuse(`\`${name}\` must be { x, y, z }, each a number within ±${maxAmount}.`, 'BAD_ARGUMENT');
}

export function checkDistance(distance: number, name: string): void {
  if (typeof distance === 'number' && distance >= 0) return;
  refuse(`\`${name}\` must be a number from 0 up, not ${distance}.`, 'BAD_ARGUMENT');
}
