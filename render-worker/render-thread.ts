import { wrap } from 'comlink';
import { fail, type TriptychError } from '../shared/errors/triptych-error.ts';
import { createFrameReader } from '../shared/frames/frame-reader.ts';
import { visibleWorldsKey } from '../shared/frames/render-sections.ts';
import { blamePlugin, inPlugin } from '../shared/plugins/in-plugin.ts';
import { createTimeline } from '../shared/profiling/timeline.ts';
import type { RenderApi, RenderEvents, RenderOptions } from '../shared/protocols/render-protocol.ts';
import { realClock } from '../shared/threads/clock.ts';
import type { RenderPlugin } from './api/define-render-plugin.ts';
import { createSurface } from './gpu/surface.ts';
import type { Registry } from './manifests/registry.ts';
import { onDemand } from './on-demand.ts';
import { createCompositor } from './output/compositor.ts';
import { createFrameLoop } from './output/frame-loop.ts';
import { warmUp } from './output/warm-up.ts';
import { profileRender } from './profile-render.ts';
import { createReporter } from './report.ts';
import { createAssetStore } from './resources/assets/asset-store.ts';
import { createInstancing } from './resources/instancing/instancing.ts';
import { createRenderables } from './resources/renderables.ts';
import { raycast } from './world/picking/raycast.ts';
import { createTriangleTrees } from './world/picking/triangle-trees.ts';
import { createWorldViews } from './world/world-views.ts';

/** How long a dry run waits for a frame, in milliseconds. A stuck sim sends none, and would block `engine.restart`. */
const dryRunTimeout = 10_000;

type RenderThread = Omit<RenderApi, 'start' | 'compareNames'>;

export function createRenderThread(options: RenderOptions, registry: Registry): RenderThread {
  const events = wrap<RenderEvents>(options.events);
  const { report, failures } = createReporter(events);
  const reader = createFrameReader(options.transport);
  const surface = createSurface(options, report);
  const assets = createAssetStore(surface.renderer);
  const instancing = createInstancing(surface.gl);
  const renderables = createRenderables(instancing, report, assets, registry);
  const views = createWorldViews(reader, {
    instancing,
    report,
    assets,
    renderables,
    registry,
    renderer: surface.renderer,
  });
  const compositor = createCompositor(surface, views, instancing, report);
  const trees = createTriangleTrees(report);
  const occlusion = onDemand(() => import('./world/picking/occlusion.ts'), report, 'Labels show through walls');
  const timeline = import.meta.env?.MODE === 'profile' ? createTimeline('render') : undefined;
  if (import.meta.env?.MODE === 'profile') profileRender(timeline!, { surface, views, compositor, registry });
  const loop = createFrameLoop(compositor.update, options.maxFrameRate);
  let onScreen = true;

  function refresh(): void {
    compositor.invalidate();
    loop.setRunning(onScreen && surface.drawable);
  }

  const whenReceived = (frame: number): Promise<void> => new Promise((resolve) => reader.whenFrame(frame, resolve));

  function tellOfRestoredContext(plugin: RenderPlugin): void {
    try {
      inPlugin(plugin.name, '`onContextRestored`', () => plugin.onContextRestored?.(surface.renderer));
    } catch (thrown) {
      report(thrown as TriptychError);
    }
  }

  const loadAsset: RenderThread['loadAsset'] = async (request) => {
    const facts = await assets.load(request, (loaded, total) => void events.assetBytes(request.id, loaded, total));
    const file = assets.get(request.id, 'model')?.file;
    for (const plugin of file ? registry.allPlugins : []) {
      try {
        await plugin.onModelLoaded?.(file!);
      } catch (thrown) {
        throw blamePlugin(thrown, plugin.name);
      }
    }
    return facts;
  };

  surface.onContextChange((lost) => {
    // Every view can be made again from the frame in hand, so no view has to survive a lost context.
    views.clear();
    instancing.releaseContext();
    if (!lost) registry.allPlugins.forEach(tellOfRestoredContext);
    refresh();
    void events.context(lost ? 'contextLost' : 'contextRestored');
  });

  return {
    readFrom: reader.connect,
    async dryRun() {
      await Promise.race([whenReceived(1), new Promise<void>((resolve) => realClock.after(dryRunTimeout, resolve))]);
      if (reader.frame.number < 1)
        fail('WORKER_STALLED', 'The sim is not answering, so there is nothing to try it on.');
      views.update();
      const visible = (reader.frame.value(visibleWorldsKey) ?? []) as number[];
      for (const world of visible) await warmUp(world, views, surface);
      compositor.update(realClock.now());
      const [first] = failures.values();
      if (first) throw first;
    },
    resize(size) {
      surface.resize(size);
      refresh();
    },
    setOnScreen(value) {
      onScreen = value;
      refresh();
    },
    async whenFrame(frame) {
      await whenReceived(frame);
      // A hidden tab draws nothing, but must still free the worlds that have ended.
      views.update();
    },
    pauseDrawing: loop.pause,
    whenDrawn: (frame) => whenReceived(frame).then(loop.whenPresented),
    warmUp: (world, frame) => whenReceived(frame).then(() => warmUp(world, views, surface)),
    loadAsset,
    releaseAsset: assets.release,
    setOverlay: (overlay, capture) => compositor.setOverlay(overlay, capture, realClock.now()),
    raycast(query) {
      views.update();
      const world = views.find(query.world);
      return world ? raycast(reader.frame, world, query, realClock.now(), surface.aspect, trees) : null;
    },
    async findOccluded(id, lines) {
      await Promise.all([occlusion.load(), trees.load()]);
      if (!occlusion.code) return lines.map(() => false);
      views.update();
      const world = views.find(id);
      return world ? occlusion.code.findOccluded(reader.frame, world, lines, surface.aspect, trees, realClock) : [];
    },
    stats: compositor.stats,
    takeSpans: () => timeline?.take(),
  };
}
