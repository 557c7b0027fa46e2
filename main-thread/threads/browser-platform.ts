import { expose, transfer } from 'comlink';
import type { OnBytes } from '../../shared/assets/assets.ts';
import { unpackError } from '../../shared/errors/pack-error.ts';
import { fail, type TriptychError } from '../../shared/errors/triptych-error.ts';
import { realClock } from '../../shared/threads/clock.ts';
import type { CanvasSize, RenderApi, RenderEvents } from '../../shared/threads/render-protocol.ts';
import type { SimApi, SimInfo, SimOptions } from '../../shared/threads/sim-protocol.ts';
import { toAssetBase } from '../assets/asset-base.ts';
import type { Errors } from '../engine/errors.ts';
import { createExtras } from '../engine/extras.ts';
import type { MainClock } from '../support/frame-loop.ts';
import { observeCanvas } from '../view/observe-canvas.ts';
import type { View } from '../view/view.ts';
import type { Platform } from './platform.ts';
import { linkWorker, type WorkerFactory, type WorkerLink } from './worker-link.ts';

export interface BrowserOptions {
  /** Makes the worker whose file calls `serveSim`. */
  sim: WorkerFactory;
  /** Makes the worker whose file calls `serveRender`. The engine has its own for games that add nothing to it. */
  render?: WorkerFactory;
  /** What assets' URLs are relative to: the page by default. It is a folder, with or without the last slash. */
  assetBase?: string | URL;
  /** Lets the page show through where a world has no background. */
  alpha?: boolean;
  /** On by default. */
  antialias?: boolean;
  /** The most device pixels to draw for each CSS pixel: 2 by default, as more cost much and show little. */
  maxPixelRatio?: number;
  /** The most pictures to draw in a second. By default, one for each refresh of the screen. */
  maxFrameRate?: number;
  /** Seconds without an answer before a worker counts as hung: 10 by default. The render worker gets four times as long. */
  stallTimeout?: number;
}

const browserClock: MainClock = {
  ...realClock,
  nextFrame(callback) {
    const request = requestAnimationFrame(callback);
    return () => cancelAnimationFrame(request);
  },
  nextPoll: (callback) => realClock.after(16, callback),
};

/** A slow GPU driver can block the render worker for many seconds while it compiles shaders. */
const renderAllowance = 4;

const defaultRenderWorker: WorkerFactory = () =>
  new Worker(new URL('../../render-worker/default.worker.js', import.meta.url), { type: 'module' });

/** Starts the two workers, and lays the ports between the three threads. */
export function createBrowserPlatform(
  options: BrowserOptions & Pick<SimOptions, 'seed' | 'tickRate'>,
  view: View,
  { report, announce }: Errors,
): Platform {
  const { seed, tickRate, alpha = false, antialias = true, maxPixelRatio = 2, stallTimeout = 10 } = options;
  const { maxFrameRate = Infinity } = options;
  if (!('transferControlToOffscreen' in view.canvas)) {
    fail('WEBGL_UNAVAILABLE', 'This browser has no OffscreenCanvas, which the engine draws on. Use a newer one.');
  }
  const transport = crossOriginIsolated ? 'shared' : 'transfer';
  const [mainFrames, renderFrames, simEvents, renderEvents] = [0, 1, 2, 3].map(() => new MessageChannel());
  let info: SimInfo | undefined;
  let running = false;
  let onSimHealth: ((failure: TriptychError | undefined) => void) | undefined;

  // Until both have started, a failure is the rejection of `started`, and needs no report.
  const onHealth = (failure: TriptychError | undefined): void => (failure && running ? report(failure) : undefined);
  const link = { clock: browserClock, stallTimeout, report };
  const sim = linkWorker<SimApi>({
    ...link,
    role: 'sim',
    create: options.sim,
    culprit() {
      const name = info?.systems[Atomics.load(info.running, 0) - 1];
      return name === undefined ? undefined : { kind: 'System', name };
    },
    onHealth(failure) {
      onSimHealth?.(failure);
      onHealth(failure);
    },
  });
  let render: WorkerLink<RenderApi>;
  try {
    render = linkWorker({
      ...link,
      stallTimeout: stallTimeout * renderAllowance,
      role: 'render',
      create: options.render ?? defaultRenderWorker,
      onHealth,
    });
  } catch (thrown) {
    sim.dispose();
    throw thrown;
  }

  async function startSim(): Promise<void> {
    const ports = { mainFrames: mainFrames.port1, renderFrames: renderFrames.port1, events: simEvents.port1 };
    info = await sim.call((api) => api.start(transfer({ seed, tickRate, transport, ...ports }, Object.values(ports))));
  }

  function startRender(): Promise<void> {
    const canvas = view.canvas.transferControlToOffscreen();
    const moved = { canvas, frames: renderFrames.port2, events: renderEvents.port1 };
    return render.call((api) =>
      api.start(transfer({ transport, alpha, antialias, maxFrameRate, ...moved }, Object.values(moved))),
    );
  }

  const downloads = new Map<number, OnBytes>();
  const events: RenderEvents = {
    error: (error) => report(unpackError(error)),
    context: announce,
    assetBytes: (id, loaded, total) => downloads.get(id)?.(loaded, total),
  };
  expose(events, renderEvents.port2);
  const started = Promise.all([startSim(), startRender()]).then(() => {
    running = true;
    return info!;
  });
  let canvasSize: CanvasSize | undefined;
  let onScreenChange: ((onScreen: boolean) => void) | undefined;
  const stopObserving = observeCanvas(view.canvas, {
    maxPixelRatio,
    onSize(size, cssSize) {
      canvasSize = size.width > 0 && size.height > 0 ? cssSize : undefined;
      render.tell((api) => api.resize(size));
    },
    onScreen(onScreen) {
      render.tell((api) => api.setOnScreen(onScreen));
      onScreenChange?.(onScreen);
    },
  });

  return {
    clock: browserClock,
    transport,
    started,
    uiRoot: view.ui,
    canvasBox: () => view.canvas.getBoundingClientRect(),
    canvasSize: () => canvasSize,
    onScreen(listener) {
      onScreenChange = listener;
    },
    extras: createExtras(),
    assetBase: toAssetBase(options.assetBase, view.root.baseURI),
    sim: {
      frames: mainFrames.port2,
      events: simEvents.port2,
      post: (commands) => sim.tell((api) => api.post(commands)),
      onHealth(listener) {
        onSimHealth = listener;
      },
    },
    render: {
      whenFrame: (frame) => render.call((api) => api.whenFrame(frame)),
      holdPicture: () => render.tell((api) => api.holdPicture()),
      whenDrawn: (frame) => render.call((api) => api.whenDrawn(frame)),
      warmUp: (world, frame) => render.call((api) => api.warmUp(world, frame)),
      loadAsset(request, signal, onBytes) {
        downloads.set(request.id, onBytes);
        signal.addEventListener('abort', () => render.tell((api) => api.releaseAsset(request.id)));
        return render.call((api) => api.loadAsset(request)).finally(() => downloads.delete(request.id));
      },
      setVeil: (veil, capture) => render.call((api) => api.setVeil(veil, capture)),
      raycast: (query) => render.call((api) => api.raycast(query)),
      stats: () => render.call((api) => api.stats()),
    },
    dispose() {
      stopObserving();
      sim.dispose();
      render.dispose();
      for (const { port2 } of [mainFrames, simEvents, renderEvents]) port2.close();
      view.dispose();
    },
  };
}
