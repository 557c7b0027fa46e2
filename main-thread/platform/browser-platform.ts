import { fail } from '../../shared/errors/triptych-error.ts';
import type { CanvasSize } from '../../shared/protocols/render-protocol.ts';
import type { SimOptions } from '../../shared/protocols/sim-protocol.ts';
import { realClock } from '../../shared/threads/clock.ts';
import type { BrowserOptions, WorkerFactory } from '../api/options.ts';
import type { View } from '../api/ui.ts';
import type { Errors } from '../support/errors.ts';
import type { MainClock } from '../support/frame-loop.ts';
import { disposedError } from '../support/pending.ts';
import { toAssetBase } from './asset-base.ts';
import type { Platform, SimConnection } from './platform.ts';
import { createPointLocator } from './view/locate-point.ts';
import { observeCanvas } from './view/observe-canvas.ts';
import { createRenderLink, type RenderLink } from './workers/render-link.ts';
import { startSim } from './workers/start-sim.ts';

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

/**
 * Looks for the last feature that the engine needs to have reached each browser. `URL.canParse` came in Chrome 120, and
 * in Safari 17 along with WebGL in workers. `userActivation` came in Firefox 120.
 */
function refuseOldBrowser(): void {
  if (!('canParse' in URL && 'userActivation' in navigator && 'OffscreenCanvas' in globalThis)) {
    fail('WEBGL_UNAVAILABLE', 'This browser is too old. The game needs Chrome 120, Firefox 120, Safari 17 or later.');
  }
}

/** Starts the two workers, and connects the three threads with message ports. */
export function createBrowserPlatform(
  options: BrowserOptions & Pick<SimOptions, 'seed' | 'tickRate' | 'simThreads' | 'webAssembly'>,
  view: View,
  errors: Errors,
): Platform {
  const { seed, tickRate, alpha = false, antialias = true, maxPixelRatio = 2, stallTimeout = 10 } = options;
  const { maxFrameRate = Infinity, savesDatabase = 'triptych-saves', simThreads, webAssembly } = options;
  refuseOldBrowser();
  // WebKitGTK isolates a page and still withholds shared memory.
  const transport = crossOriginIsolated && 'SharedArrayBuffer' in globalThis ? 'shared' : 'transfer';
  const settings = { clock: browserClock, stallTimeout, report: errors.report };
  const sims = new Set<SimConnection>();
  let epoch = 0;
  let disposed = false;

  function addSim(): SimConnection {
    if (disposed) throw disposedError();
    const simOptions = { seed, tickRate, transport, simThreads, webAssembly, epoch: epoch++ } as const;
    const sim = startSim({ ...settings, create: options.sim }, simOptions);
    sims.add(sim);
    return sim;
  }

  function keepOnly(kept: SimConnection | undefined): void {
    for (const sim of sims) if (sim !== kept && sims.delete(sim)) sim.dispose();
  }

  /** Reports a running sim's failures. One during start-up rejects `started` instead. */
  const watch = (sim: SimConnection): void => sim.onHealth((failure) => failure && errors.report(failure));

  const first = addSim();
  let render: RenderLink;
  try {
    render = createRenderLink(
      {
        ...settings,
        stallTimeout: stallTimeout * renderAllowance,
        create: options.render ?? defaultRenderWorker,
        parent: view.canvasBox,
        options: { transport, alpha, antialias, maxFrameRate },
      },
      errors,
    );
  } catch (thrown) {
    first.dispose();
    throw thrown;
  }
  render.follow(first);

  let canvasSize: CanvasSize | undefined;
  let onScreenChange: ((onScreen: boolean) => void) | undefined;
  const observer = observeCanvas(view.canvasBox, {
    maxPixelRatio,
    onSize(size, cssSize) {
      canvasSize = size.width > 0 && size.height > 0 ? cssSize : undefined;
      render.show({ size });
    },
    onScreen(onScreen) {
      render.show({ onScreen });
      onScreenChange?.(onScreen);
    },
  });

  return {
    clock: browserClock,
    transport,
    started: Promise.all([first.started, render.started]).then(() => watch(first)),
    sim: first,
    startSim: addSim,
    useSim(sim) {
      keepOnly(sim);
      watch(sim);
      render.follow(sim);
    },
    render,
    slots: savesDatabase,
    assetBase: toAssetBase(options.assetBase, view.root.baseURI),
    view,
    uiRoot: view.ui,
    locatePoint: createPointLocator(view.canvasBox),
    canvasSize: () => canvasSize,
    setMaxPixelRatio: (ratio = maxPixelRatio) => observer.setMaxPixelRatio(ratio),
    onScreen(listener) {
      onScreenChange = listener;
    },
    dispose(simDone) {
      disposed = true;
      observer.stop();
      if (simDone) void simDone.then(() => keepOnly(undefined));
      else keepOnly(undefined);
      render.dispose();
      view.root.remove();
    },
  };
}
