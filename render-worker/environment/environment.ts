import { Color, Fog, type Scene } from 'three';
import type { EnvironmentSettings } from '../../shared/components/drawing.ts';
import type { Frame } from '../../shared/frames/frame.ts';
import { watchSections } from '../stage/watch-sections.ts';
import type { WorldPart } from '../stage/world-part.ts';
import { createSky, type Sky } from './sky.ts';

/** Gives the scene the background and fog of a world's `Environment`. */
export function createEnvironment(frame: Frame, key: string, scene: Scene): WorldPart {
  const hasChanged = watchSections(frame, [key]);
  const color = new Color();
  // Kept, because three looks up every material's shader again for a new fog object.
  const haze = new Fog(0);
  let sky: Sky | undefined;

  return {
    moving: false,
    update() {
      if (!hasChanged()) return false;
      const { background, fog } = (frame.value(key) ?? {}) as Partial<EnvironmentSettings>;

      scene.background = typeof background === 'number' ? color.setHex(background) : null;
      if (background && typeof background === 'object' && 'top' in background) {
        (sky ??= createSky()).setColors(background);
        scene.add(sky.mesh);
      } else sky?.mesh.removeFromParent();

      scene.fog = fog ? haze : null;
      if (fog) {
        haze.color.setHex(fog.color);
        haze.near = fog.near;
        haze.far = fog.far;
      }
      return true;
    },
    prepare() {},
    dispose: () => sky?.dispose(),
  };
}
