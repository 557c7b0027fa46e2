import { pathToFileURL } from 'node:url';
import type { Remote } from 'comlink';
import { toAssetBase } from '../../main-thread/platform/asset-base.ts';
import type { Platform } from '../../main-thread/platform/platform.ts';
import { disposedError, PendingCalls } from '../../main-thread/support/pending.ts';
import { createFrameReader, type FrameReader } from '../../shared/frames/frame-reader.ts';
import type { RenderCalls } from '../../shared/protocols/render-protocol.ts';
import type { SimOptions } from '../../shared/protocols/sim-protocol.ts';
import type { Sim } from '../../sim-worker/api/define-sim.ts';
import { loadTestAsset, readTestAsset } from './load-test-asset.ts';
import type { Network } from './network.ts';
import type { NodeHelpers } from './node-helpers.ts';
import type { SteppedClock } from './stepped-clock.ts';
import { startTestSim, type TestSim } from './test-sim.ts';
import { createTestSlots } from './test-slots.ts';

export interface TestPlatform extends Platform {
  /** The code that the next sim to start will run. */
  sims: readonly Sim[];
  /** The render worker's end of the frames. Nothing draws them. */
  renderFrames: FrameReader;
  worldOf: TestSim['worldOf'];
}

interface TestPlatformOptions extends Pick<
  SimOptions,
  'seed' | 'tickRate' | 'transport' | 'webAssembly' | 'simThreads'
> {
  sims: readonly Sim[];
  clock: SteppedClock;
  network: Network;
  helpers: NodeHelpers;
  uiRoot: HTMLElement | undefined;
  assetBase: string | URL | undefined;
  storage: Map<string, unknown>;
}

export function createTestPlatform(options: TestPlatformOptions): TestPlatform {
  const { sims, seed, tickRate, transport, webAssembly, simThreads, clock, network, helpers } = options;
  const simOptions = { seed, tickRate, transport, webAssembly, simThreads };
  const reader = createFrameReader(transport);
  const renderCalls = new PendingCalls();
  const headless = createHeadlessRender(reader);
  let epoch = 0;
  let current: TestSim | undefined;

  const startSim = (code: readonly Sim[]): TestSim =>
    startTestSim(code, clock, network, helpers.hostFor(code), { ...simOptions, epoch: epoch++ });

  function useSim(sim: TestSim): TestSim {
    const [writing, reading] = network.channel();
    current?.dispose();
    sim.drawTo(writing);
    reader.connect(reading);
    return (current = sim);
  }

  const first = useSim(startSim(sims));
  const platform: TestPlatform = {
    clock,
    transport,
    sims,
    uiRoot: options.uiRoot,
    started: first.started,
    renderFrames: reader,
    slots: createTestSlots(options.storage),
    assetBase: toAssetBase(options.assetBase, pathToFileURL('./').href),
    readAsset: readTestAsset,
    worldOf: (id) => current?.worldOf(id),
    sim: first,
    startSim() {
      if (renderCalls.failure) throw renderCalls.failure;
      return startSim(platform.sims);
    },
    useSim,
    render: {
      url: () => undefined,
      revive: () => renderCalls.run(() => {}),
      reload: () => renderCalls.run(() => {}),
      call: (use) => renderCalls.run(() => use(headless)),
      tell: (use) => void use(headless),
      loadAsset: (request) => renderCalls.run(() => loadTestAsset(request)),
      setOverlay: () => renderCalls.run(() => {}),
    },
    dispose(simDone) {
      const end = (): void => {
        current?.dispose();
        network.close();
      };
      if (simDone) void simDone.then(end);
      else end();
      renderCalls.failAll(disposedError());
    },
  };
  return platform;
}

/** Answers for a render worker that takes frames and draws nothing. */
function createHeadlessRender(reader: FrameReader): Remote<RenderCalls> {
  const nothing = async (): Promise<undefined> => undefined;
  const stats = { frames: 0, renderTime: 0, drawCalls: 0, triangles: 0, uploadedBytes: 0 };
  const calls: { [Name in keyof RenderCalls]: (...args: never[]) => Promise<Awaited<ReturnType<RenderCalls[Name]>>> } =
    {
      compareNames: nothing,
      pauseDrawing: nothing,
      whenDrawn: nothing,
      warmUp: nothing,
      takeSpans: nothing,
      whenFrame: (frame) => new Promise((resolve) => reader.whenFrame(frame, resolve)),
      raycast: async () => null,
      findOccluded: async (_world, lines: unknown[]) => lines.map(() => false),
      stats: async () => ({ ...stats, geometries: 0, textures: 0, programs: 0 }),
    };
  return calls as Remote<RenderCalls>;
}
