import type { Timeline } from '../../shared/profiling/timeline.ts';
import type { Painter } from '../drawing/painter.ts';
import type { Extensions } from '../extensions/extensions.ts';
import type { Stage } from '../stage/stage.ts';
import type { Surface } from '../surface/surface.ts';

interface RenderParts {
  surface: Surface;
  stage: Stage;
  painter: Painter;
  extensions: Extensions;
}

const bufferUploads = ['bufferData', 'bufferSubData'] as const;
const textureUploads = ['texImage2D', 'texSubImage2D', 'compressedTexImage2D', 'compressedTexSubImage2D'] as const;

/** Times the render thread's parts from outside, so that an ordinary build has no trace of it. */
export function profileRender(timeline: Timeline, { surface, stage, painter, extensions }: RenderParts): void {
  const { renderer, gl } = surface;
  timeline.time(painter, 'paint', 'frame', 'frame');
  timeline.time(stage, 'update', 'upload', 'read frame');
  timeline.time(renderer, 'render', 'draw', 'draw');
  timeline.time(renderer, 'compile', 'scene', 'compile shaders');
  // On the context, so that three's own uploads are seen beside the batches'.
  for (const call of bufferUploads) timeline.time(gl, call, 'upload', 'upload buffer');
  for (const call of textureUploads) timeline.time(gl, call, 'upload', 'upload texture');

  const { systems } = extensions;
  extensions.systems = (game, scene) =>
    systems(game, scene).map((system) => ({
      name: system.name,
      run: timeline.timed('system', system.name, (context, delta) => system.run(context, delta)),
    }));
}
