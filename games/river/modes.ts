import type { ModeDef } from 'triptych-engine';
import type { RiverContract } from './contract.ts';
import { confirm, exploring, pause, racing } from './controls.ts';
import dialogue from './ui/dialogue.html?raw';
import ending from './ui/ending.html?raw';
import explore from './ui/explore.html?raw';
import race from './ui/race.html?raw';
import result from './ui/result.html?raw';

export const modes: ModeDef<RiverContract>[] = [
  {
    id: 'title',
    inputMap: { confirm: confirm('river.begin'), other: { keyboard: 'N', gamepad: 'y', action: 'river.newGame' } },
  },
  { id: 'explore', systems: ['river.paddle'], inputMap: exploring, ui: explore },
  { id: 'dialogue', systems: ['river.coast'], inputMap: { confirm: confirm('river.nextLine'), pause }, ui: dialogue },
  { id: 'racing', systems: ['river.steer', 'river.clock'], inputMap: racing, ui: race },
  {
    id: 'result',
    systems: ['river.coast'],
    inputMap: { confirm: confirm('river.goOn'), other: { keyboard: 'Q', gamepad: 'b', action: 'river.goBack' }, pause },
    ui: result,
  },
  { id: 'ending', systems: ['river.lanterns'], inputMap: { confirm: confirm('river.playAgain') }, ui: ending },
  { id: 'paused', inputMap: { pause: { keyboard: 'Escape', gamepad: 'start', action: 'engine.navigateBack' } } },
];
