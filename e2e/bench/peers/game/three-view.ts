import {
  BoxGeometry,
  Color,
  DynamicDrawUsage,
  InstancedMesh,
  Mesh,
  MeshBasicMaterial,
  PerspectiveCamera,
  Scene,
  WebGLRenderer,
} from 'three';
import { look } from '../../pages/game/rules.ts';
import type { Field } from './serve-game.ts';

/** The game's picture in three.js, which also draws for the libraries that have no renderer. */
export function createThreeView({ canvas, count, height, far }: Field) {
  const renderer = new WebGLRenderer({ canvas });
  const scene = new Scene();
  scene.background = new Color(look.background);
  scene.matrixAutoUpdate = false;
  const camera = new PerspectiveCamera(look.fov, canvas.width / canvas.height, 1, far);
  camera.position.y = height;
  camera.rotation.x = -Math.PI / 2;
  const geometry = new BoxGeometry(look.size, look.size, look.size);
  const material = new MeshBasicMaterial({ color: look.color });

  return {
    addMesh(x: number, z: number): Mesh {
      const mesh = new Mesh(geometry, material);
      mesh.position.set(x, 0, z);
      scene.add(mesh);
      return mesh;
    },
    addInstances(): InstancedMesh {
      const mesh = new InstancedMesh(geometry, material, count);
      mesh.instanceMatrix.setUsage(DynamicDrawUsage);
      // Or its bounds would have to be worked out again in every frame.
      mesh.frustumCulled = false;
      scene.add(mesh);
      return mesh;
    },
    draw: () => renderer.render(scene, camera),
  };
}
