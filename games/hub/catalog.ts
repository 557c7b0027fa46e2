import type { GeometrySpec } from 'triptych-engine/shared';
import { beaconAndGate, flock, frogInBoat, kingAndKnight, planetAndShip, towerAndBall } from './emblems.ts';

export interface Listing {
  /** The scene that the card opens. It must need no params. */
  scene: string;
  title: string;
  blurb: string;
  /** The card's backdrop, from top to bottom. */
  colors: readonly [top: number, bottom: number];
  /** About two units across, around the origin. */
  emblem: GeometrySpec;
}

/** To add a game, list it here, and import its `game` in main.ts, and its `sim` and any `render` in the workers. */
export const catalog: readonly Listing[] = [
  {
    scene: 'outpost/title',
    title: 'Outpost',
    blurb: 'Hold a ruined fort against 2,000 enemies, and rewind when it goes wrong.',
    colors: [0x2a1c4e, 0xf09058],
    emblem: beaconAndGate,
  },
  {
    scene: 'chess/board',
    title: 'Chess',
    blurb: 'Take on the computer at three levels, or a friend at the same board.',
    colors: [0x123a35, 0x3f8f72],
    emblem: kingAndKnight,
  },
  {
    scene: 'river/title',
    title: 'Firefly River',
    blurb: 'Paddle a marsh at sunset, then race two rivers to the lantern festival.',
    colors: [0xf2b890, 0x23869a],
    emblem: frogInBoat,
  },
  {
    scene: 'playground/islands',
    title: 'Playground',
    blurb: 'Cross a rope bridge, knock down a tower, and rewind it brick by brick.',
    colors: [0x3f86d4, 0xbfe0f4],
    emblem: towerAndBall,
  },
  {
    scene: 'space-console/station',
    title: 'Space Console',
    blurb: 'Take the helm of a ship in orbit, open the throttle and jump to warp.',
    colors: [0x080c26, 0x35307e],
    emblem: planetAndShip,
  },
  {
    scene: 'swarm/flock',
    title: 'Swarm',
    blurb: 'Thousands of birds at dusk. Freeze the page, and watch them fly on.',
    colors: [0x3d3478, 0xf08a6c],
    emblem: flock,
  },
];
