// `npm run assets` runs this. Nothing in it is left to chance, so it makes the same files each time.
import { writeAssets } from '../../common/scripts/write-assets.ts';
import { makeChrome, makeLight, makeNebula, makeTerrain } from './images.ts';
import { makeShip } from './ship.ts';
import { makeBlip, makeEngine, makeJump, makeServo } from './sounds.ts';
import { makeStation } from './station.ts';

await writeAssets(new URL('../assets/', import.meta.url), {
  'ship.glb': makeShip,
  'station.glb': makeStation,
  'terrain.webp': makeTerrain,
  'chrome.webp': makeChrome,
  'nebula.webp': makeNebula,
  'light.hdr': makeLight,
  'engine.wav': makeEngine,
  'blip.wav': makeBlip,
  'servo.wav': makeServo,
  'jump.wav': makeJump,
});
