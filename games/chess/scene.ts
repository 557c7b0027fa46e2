import { Environment, Light, Mesh, Pickable, Transform } from 'triptych-engine/shared';
import type { World } from 'triptych-engine/sim';
import type { ChessContract } from './contract.ts';
import { backdrop } from './looks/board.ts';

/** What never moves. The pieces, the marks and the camera come from Projections. */
export function setTable(world: World<ChessContract>): void {
  world.resource(Environment).background = backdrop;
  world.spawn(Transform(), Light({ type: 'hemisphere', color: 0xfff6ea, groundColor: 0x6a5038, intensity: 0.42 }));
  world.spawn(
    Transform({ x: -7, y: 8, z: 6 }),
    Light({ color: 0xfff0da, intensity: 0.72, shadows: true, shadowSize: 16, shadowResolution: 1024 }),
  );
  world.spawn(Transform({ x: 8, y: 4, z: -4 }), Light({ color: 0xc4d8ff, intensity: 0.34 }));
  world.spawn(Transform(), Mesh({ geometry: 'chess.table', material: 'unlit' }));
  world.spawn(Transform(), Mesh({ geometry: 'chess.boardShadow', material: 'chess.shadow' }));
  world.spawn(Transform(), Mesh({ geometry: 'chess.board', material: 'matte' }), Pickable({ action: 'chess.pick' }));
}
