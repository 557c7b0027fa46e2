import { defineGame } from 'triptych-engine';
import { shipAssets, stationAssets } from './assets.ts';
import type { SpaceConsole } from './contract.ts';
import { CameraManager } from './managers/camera-manager.ts';
import { helmManager } from './managers/helm-manager.ts';
import { soundManager } from './managers/sound-manager.ts';
import helm from './ui/helm.html?raw';
import station from './ui/station.html?raw';
import warp from './ui/warp.html?raw';
import './ui/console.css';

export const game = defineGame<SpaceConsole>(() => ({
  id: 'space-console',
  scenes: [
    { id: 'space-console/station', capacity: 64, assets: stationAssets, ui: station + helm },
    { id: 'space-console/warp', capacity: 64, assets: shipAssets, ui: warp + helm },
  ],
  managers: [new CameraManager(), helmManager, soundManager],
}));
