import { defineSim } from 'triptych-engine/sim';
import type { ChessContract } from './contract.ts';
import { boardGeometries } from './looks/board.ts';
import { materials } from './looks/materials.ts';
import { pieceGeometries } from './looks/pieces.ts';
import { setTable } from './scene.ts';
import { glide } from './systems/glide.ts';
import { swing } from './systems/swing.ts';

export const sim = defineSim<ChessContract>({
  id: 'chess',
  geometries: { ...boardGeometries, ...pieceGeometries },
  materials,
  systems: [
    { name: 'chess.glide', run: glide },
    { name: 'chess.swing', run: swing },
  ],
  scenes: { 'chess/board': setTable },
});
