import { Environment, Light, Transform } from 'triptych-engine/shared';
import type { World } from 'triptych-engine/sim';
import type { HubContract } from './contract.ts';

/** The cards and the camera come from the CardManager. */
export function lightStage(world: World<HubContract>): void {
  world.resource(Environment).background = { top: 0x05060c, horizon: 0x161c33, bottom: 0x05060c };
  world.spawn(Transform(), Light({ type: 'hemisphere', groundColor: 0x8a7060, intensity: 0.5 }));
  world.spawn(Transform({ x: -5, y: 6, z: 7 }), Light({ color: 0xfff0da, intensity: 0.8 }));
}
