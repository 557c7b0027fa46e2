// `npm run assets` runs this. Nothing in it is left to chance, so it makes the same files each time.
import { writeFile } from 'node:fs/promises';
import { makeChrome, makeLight, makeNebula, makeTerrain } from './images.ts';
import { makeShip } from './ship.ts';
import { makeBlip, makeEngine, makeJump, makeServo } from './sounds.ts';
import { makeStation } from './station.ts';

const makers = {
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
};

for (const [name, make] of Object.entries(makers)) {
  const bytes = await make();
  await writeFile(new URL(`../assets/${name}`, import.meta.url), bytes);
  console.log(`${name}: ${Math.ceil(bytes.length / 1000)} kB`);
}
