import { defineGame } from 'triptych-engine';
import type { ChessContract } from './contract.ts';
import { ChessManager } from './managers/chess-manager.ts';
import { cameraProjection } from './projections/camera.ts';
import { marksProjection } from './projections/marks.ts';
import { piecesProjection } from './projections/pieces.ts';
import { createChimeManager, sounds } from './sounds.ts';
import { createChessStore, createNoticeStore } from './store.ts';
import hud from './ui/hud.html?raw';
import './ui/hud.css';

export const game = defineGame<ChessContract>(() => {
  const store = createChessStore();
  const notices = createNoticeStore();
  return {
    id: 'chess',
    scenes: [{ id: 'chess/board', capacity: 256, assets: sounds, ui: hud }],
    stores: { chess: store, notices },
    saves: { skipStores: ['notices'] },
    managers: [new ChessManager(store, notices), createChimeManager(store)],
    projections: [piecesProjection(store), marksProjection(store), cameraProjection(store)],
  };
});
