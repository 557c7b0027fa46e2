import { expose } from 'comlink';
import { readPixel, spareGpu } from '../../harness/spare-gpu.ts';
import { mark } from '../../harness/turns.ts';
import { createRules, weigh, type Birth, type Rules, type Score } from '../../pages/game/rules.ts';
import { ZoneGrid } from './zone-grid.ts';

/** The game in one library. It tells the zones of each cube that it spawns, moves or despawns. */
export interface Side<Cube> {
  spawn(birth: Birth): Cube;
  despawn(cube: Cube): void;
  move(): void;
  draw(): void;
  /** Resolves once it can draw. */
  ready?(): Promise<unknown>;
  eachPlace(visit: (x: number, z: number) => void): void;
}

export interface Field extends Rules {
  canvas: OffscreenCanvas;
  grid: ZoneGrid;
}

export interface GamePeer {
  open(canvas: OffscreenCanvas, style: string, count: number): Promise<void>;
  /** Plays a tick in each animation frame, for that long and for at least three. */
  play(seconds: number): Promise<void>;
  /** Plays on to a tick, and draws it. */
  show(tick: number): Promise<void>;
  score(): Score;
}

const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

/** Serves a library's ways of writing the game. All of it runs on this one thread, a tick for each frame. */
export function serveGame(styles: Record<string, (field: Field) => Side<unknown>>): void {
  let field: Field;
  let side: Side<unknown>;
  let replace: (tick: number) => void;
  let tick = 0;

  function step(): void {
    replace(++tick);
    side.move();
  }

  spareGpu();
  expose({
    async open(canvas, style, count) {
      const rules = createRules(count);
      field = { ...rules, canvas, grid: new ZoneGrid(rules.zones) };
      side = styles[style](field);
      replace = rules.populate(side.spawn, side.despawn);
      await side.ready?.();
    },
    async play(seconds) {
      const end = performance.now() + seconds * 1000;
      await nextFrame();
      mark('frame');
      for (let frames = 0; frames < 3 || performance.now() < end; frames++) {
        step();
        side.draw();
        await nextFrame();
        mark('frame');
      }
      // So that what is queued does not run into the next side's turn.
      readPixel(field.canvas.getContext('webgl2')!);
    },
    async show(last) {
      while (tick < last) step();
      await nextFrame();
      side.draw();
    },
    score() {
      const score = { tick, cubes: 0, places: 0, occupants: field.grid.occupants };
      side.eachPlace((x, z) => {
        score.cubes++;
        score.places += weigh(x, z);
      });
      return score;
    },
  } satisfies GamePeer);
}
