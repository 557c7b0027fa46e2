import { defineRenderPlugin } from 'triptych-engine/render';
import { Draw, Draws, DrawsHeader, EffectList, Emissions } from '../sections.ts';
import { createEffectMesh, type EffectMesh } from './effect-mesh.ts';
import { EmissionTexture } from './emission-texture.ts';

/**
 * Draws particles, with one call for each effect that has any. List it under `plugins` in `defineRender`.
 *
 * It keeps nothing from one frame to the next, and its work depends on the number of emissions, not of particles.
 */
export const particles = defineRenderPlugin({
  name: 'particles',
  partners: ['sim'],
  create(context) {
    const [effects, draws, emissions] = [
      context.section(EffectList),
      context.section(Draws),
      context.section(Emissions),
    ];
    const texture = new EmissionTexture();
    const uniforms = {
      emissions: texture.uniform,
      sinceTick: { value: 0 },
      tickBlend: { value: 1 },
      density: { value: 1 },
    };
    // All are made at once, so that their shaders are compiled while the scene loads. A world's effects never change.
    const meshes: EffectMesh[] = effects.value.map((effect) => createEffectMesh(context, effect, uniforms));
    let delta = 0;
    let isLive = false;

    return {
      update() {
        if (!draws.changed) return;
        const numbers = draws.value;
        isLive = numbers.length > 0;
        if (isLive) {
          delta = numbers[DrawsHeader.delta];
          uniforms.density.value = numbers[DrawsHeader.density];
          texture.set(emissions.value);
        }
        for (let i = 0, at = DrawsHeader.length; i < meshes.length; i++, at += Draw.length) {
          if (!isLive) meshes[i].show(0, 0, 0);
          else
            meshes[i].show(
              numbers[at + Draw.firstEmission],
              numbers[at + Draw.emissions],
              numbers[at + Draw.particles],
            );
        }
      },
      beforeDraw() {
        uniforms.tickBlend.value = context.blend;
        uniforms.sinceTick.value = (context.blend - 1) * delta;
      },
      isAnimating: () => isLive,
      dispose() {
        for (const mesh of meshes) mesh.dispose();
        texture.dispose();
      },
    };
  },
});
