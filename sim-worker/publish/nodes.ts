import { FollowCamera, OrbitCamera, ThirdPersonCamera } from '../../shared/components/cameras.ts';
import { Hidden, Light } from '../../shared/components/drawing.ts';
import type { Entity } from '../../shared/components/entity-ref.ts';
import { ModelNode } from '../../shared/components/levels.ts';
import { fail } from '../../shared/errors/triptych-error.ts';
import { Block } from '../../shared/frames/block.ts';
import { renderKeys } from '../../shared/frames/render-sections.ts';
import { portable } from '../../shared/math/portable.ts';
import type { WorldState } from '../world/create-world.ts';
import { nearestWith } from '../world/nearest-with.ts';
import type { Capture } from './capture.ts';
import type { CloseTargets } from './close-targets.ts';
import { NodeList } from './node-list.ts';
import { ViewList } from './view-list.ts';

/** Each light adds uniforms to every lit shader, and many GPUs refuse a shader with more lights than this. */
const maxLights = 32;

/** Publishes a world's cameras and lights. They are few, so each capture writes them all out again. */
export function createNodes(state: WorldState, closeTargets: CloseTargets): Capture {
  const { world, entities } = state;
  const keys = renderKeys(state.id);
  const hidden = entities.stores.get(Hidden.spec);
  const lightStore = entities.stores.get(Light.spec);
  const views = new ViewList(state, closeTargets);
  const lights = new NodeList(state, lightStore.fields);
  const modelNodes = entities.stores.get(ModelNode.spec);
  /** The render worker shines a directional light toward the origin, and a file's shines along its node. */
  const isFileSun = (light: Entity): boolean =>
    modelNodes.has(light) && Light.spec.schema.type[lightStore.columns.type[light]] === 'directional';
  const focus = new Block(Float64Array);

  lightStore.validators.push({
    check(_values, entity) {
      if (lightStore.has(entity) || world.query(Light).length < maxLights) return;
      fail('LIMIT_EXCEEDED', `A world can have at most ${maxLights} lights. Use emissive materials for small glows.`);
    },
  });

  return {
    capture(blend) {
      focus.resize(views.capture(blend));
      views.cameras.finish();
      for (let i = 0; i < focus.length; i++) focus.write(i, subjectDistance(state, state.cameras.views[i]));
      const all = world.query(Light);
      for (let i = 0; i < all.length; i++)
        if (!nearestWith(state, all[i], hidden)) lights.add(all[i], blend, isFileSun(all[i]));
      lights.finish();
    },
    put(put) {
      put(keys.camera, views.cameras.block);
      put(keys.views, views.infos);
      put(keys.focus, focus);
      put(keys.lights, lights.block);
    },
  };
}

function subjectDistance({ world, poses, entities }: WorldState, camera: Entity): number {
  if (entities.stores.has(ThirdPersonCamera.spec) && world.has(camera, ThirdPersonCamera)) {
    const { distance, extension } = world.columns(ThirdPersonCamera);
    return distance[camera] * extension[camera];
  }
  if (world.has(camera, OrbitCamera)) return world.columns(OrbitCamera).distance[camera];
  if (!world.has(camera, FollowCamera)) return 0;
  const { focus } = world.columns(FollowCamera);
  const { x, y, z } = poses.columns;
  return portable.hypot(
    focus[camera * 3] - x[camera],
    focus[camera * 3 + 1] - y[camera],
    focus[camera * 3 + 2] - z[camera],
  );
}
