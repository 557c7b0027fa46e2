import { pathToFileURL } from 'node:url';
import { expose, wrap } from 'comlink';
import { toAssetBase } from '../../main-thread/assets/asset-base.ts';
import { createExtras } from '../../main-thread/engine/extras.ts';
import { disposedError, PendingCalls } from '../../main-thread/support/pending.ts';
import type { Platform } from '../../main-thread/threads/platform.ts';
import { createFrameReader, type FrameReader } from '../../shared/frames/frame-reader.ts';
import type { SimApi, SimOptions } from '../../shared/threads/sim-protocol.ts';
import type { Sim } from '../../sim-worker/manifest/define-sim.ts';
import { createSimApi } from '../../sim-worker/sim/create-sim-api.ts';
import { loadTestAsset } from './load-test-asset.ts';
import type { Network } from './network.ts';
import type { SteppedClock } from './stepped-clock.ts';
import { createTestSpeaker, type HeardSound } from './test-speaker.ts';

export interface TestPlatform extends Platform {
  /** The render worker's end of the frames. Nothing draws them. */
  renderFrames: FrameReader;
  sounds: HeardSound[];
  worldOf: ReturnType<typeof createSimApi>['worldOf'];
}

interface TestPlatformOptions extends Pick<SimOptions, 'seed' | 'tickRate' | 'transport'> {
  sims: readonly Sim[];
  clock: SteppedClock;
  network: Network;
  uiRoot: HTMLElement | undefined;
  assetBase: string | URL | undefined;
}

/** Runs the real sim in this thread, behind Comlink and the real frame channels. */
export function createTestPlatform({
  sims,
  clock,
  network,
  uiRoot,
  assetBase,
  ...options
}: TestPlatformOptions): TestPlatform {
  const { transport } = options;
  const [control, mainFrames, renderFrames, events] = [0, 1, 2, 3].map(() => network.channel());
  const sim = createSimApi(sims, clock);
  const info = sim.start({ ...options, mainFrames: mainFrames[0], renderFrames: renderFrames[0], events: events[0] });
  expose(sim, control[0]);
  const remote = wrap<SimApi>(control[1]);
  const reader = createFrameReader(transport, renderFrames[1]);
  const sounds: HeardSound[] = [];
  const renderCalls = new PendingCalls();

  return {
    clock,
    transport,
    uiRoot,
    started: Promise.resolve(info),
    renderFrames: reader,
    sounds,
    extras: createExtras(),
    speaker: createTestSpeaker(sounds),
    assetBase: toAssetBase(assetBase, pathToFileURL('./').href),
    worldOf: sim.worldOf,
    sim: {
      frames: mainFrames[1],
      events: events[1],
      post: (commands) => void remote.post(commands),
      onHealth() {},
    },
    render: {
      whenFrame: (frame) => renderCalls.run(() => new Promise<void>((resolve) => reader.whenFrame(frame, resolve))),
      holdPicture() {},
      whenDrawn: () => renderCalls.run(() => {}),
      warmUp: () => renderCalls.run(() => {}),
      loadAsset: (request) => renderCalls.run(() => loadTestAsset(request)),
      setVeil: () => renderCalls.run(() => {}),
      raycast: () => renderCalls.run(() => null),
      stats: () =>
        renderCalls.run(() => ({
          frames: 0,
          renderTime: 0,
          drawCalls: 0,
          triangles: 0,
          uploadedBytes: 0,
          geometries: 0,
          textures: 0,
          programs: 0,
        })),
    },
    dispose() {
      sim.post([{ type: 'play', playing: false }]);
      network.close();
      renderCalls.failAll(disposedError());
    },
  };
}
