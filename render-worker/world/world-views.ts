import type { FrameReader } from '../../shared/frames/frame-reader.ts';
import { renderKeys, visibleWorldsKey } from '../../shared/frames/render-sections.ts';
import { createLevelCode } from './batches/draw-order/batch-level.ts';
import type { RenderServices } from './world-part.ts';
import { createWorldView, type WorldView } from './world-view.ts';

/** The render thread's views of the sim's worlds. */
export interface WorldViews {
  /** The worlds to draw, bottom first. */
  readonly worlds: readonly WorldView[];
  /** Changes when the list of worlds does. It is 0 before the first frame. */
  readonly version: number;
  /** Moves on to the newest frame. */
  update(): void;
  /** A world that the frame holds, visible or not. */
  find(id: number): WorldView | undefined;
  /** Call after each picture. It releases the views that a rewind has replaced. */
  afterDraw(): void;
  /** Releases every view. The next `update` makes new ones. */
  clear(): void;
}

export function createWorldViews(reader: FrameReader, services: RenderServices): WorldViews {
  const { frame } = reader;
  const levelCode = createLevelCode(services.report);
  const views = new Map<number, WorldView>();
  const worlds: WorldView[] = [];
  const toDispose: WorldView[] = [];
  /**
   * By world, the view from before a rewind. It is kept until its successor has been drawn, because three frees a shader
   * with the last material that was drawn with it, and each step of a held rewind would compile them all again.
   */
  const rewound = new Map<number, WorldView>();
  let frameNumber = 0;
  let version = 0;
  let hasRetired = false;

  function find(id: number): WorldView | undefined {
    let view = views.get(id);
    if (!view) {
      if (hasEnded(id)) return undefined;
      view = createWorldView(id, frame, { ...services, levelCode }, rewound.get(id)?.baked);
      views.set(id, view);
      view.update();
    }
    return view;
  }

  const hasEnded = (id: number): boolean => frame.version(renderKeys(id).batches) === 0;

  function updateOrRetire(view: WorldView, id: number): void {
    if (view.isInFrame()) return view.update();
    views.delete(id);
    hasRetired = true;
    if (hasEnded(id) || rewound.has(id)) toDispose.push(view);
    else rewound.set(id, view);
  }

  function releaseRewound(view: WorldView, id: number): void {
    rewound.delete(id);
    view.dispose();
  }

  const releaseIfEnded = (view: WorldView, id: number): unknown => hasEnded(id) && releaseRewound(view, id);

  function relist(): void {
    version = frame.version(visibleWorldsKey);
    const ids = (frame.value(visibleWorldsKey) ?? []) as number[];
    worlds.splice(0, worlds.length, ...ids.flatMap((id) => find(id) ?? []));
  }

  return {
    worlds,
    get version() {
      return version;
    },
    update() {
      reader.acquire();
      // The reader also moves on by itself, for `whenFrame`, so what `acquire` returns is not enough.
      if (frame.number === frameNumber) return;
      frameNumber = frame.number;
      hasRetired = false;
      views.forEach(updateOrRetire);
      if (hasRetired || frame.version(visibleWorldsKey) !== version) relist();
      // Released last, so that what a new world shares with the one it replaces is kept, shaders included.
      while (toDispose.length > 0) toDispose.shift()!.dispose();
      rewound.forEach(releaseIfEnded);
    },
    find,
    afterDraw: () => rewound.forEach(releaseRewound),
    clear() {
      rewound.forEach(releaseRewound);
      for (const view of views.values()) view.dispose();
      views.clear();
      worlds.length = frameNumber = version = 0;
    },
  };
}
