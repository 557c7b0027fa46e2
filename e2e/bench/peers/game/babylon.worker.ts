import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { Scene, ScenePerformancePriority } from '@babylonjs/core/scene.js';
import { look } from '../../pages/game/rules.ts';
import { matrixNodes, playWithObjects } from './objects.ts';
import { serveGame, type Field } from './serve-game.ts';

const toColor = (hex: number): Color3 => Color3.FromInts(hex >> 16, (hex >> 8) & 255, hex & 255);

function createView({ canvas, height, far }: Field) {
  const engine = new Engine(canvas, false);
  const scene = new Scene(engine);
  scene.useRightHandedSystem = true;
  // The most that its manual offers for a scene whose meshes come and go: no picking, no culling, frozen materials.
  scene.performancePriority = ScenePerformancePriority.Intermediate;
  scene.autoClear = true;
  scene.clearColor = toColor(look.background).toColor4();
  const camera = new FreeCamera('camera', new Vector3(0, height, 0), scene);
  camera.rotation.set(-Math.PI / 2, 0, 0);
  Object.assign(camera, { fov: (look.fov * Math.PI) / 180, minZ: 1, maxZ: far });
  const box = CreateBox('cube', { size: look.size }, scene);
  box.material = Object.assign(new StandardMaterial('paint', scene), {
    disableLighting: true,
    emissiveColor: toColor(look.color),
  });
  return {
    box,
    ready: () => scene.whenReadyAsync(),
    draw() {
      engine.beginFrame();
      scene.render();
      engine.endFrame();
    },
  };
}

serveGame({
  instances(field) {
    const { box, ...view } = createView(field);
    box.isVisible = false;
    const game = playWithObjects(field, {
      add: () => Object.assign(box.createInstance('cube'), { isVisible: true, doNotSyncBoundingInfo: true }),
      place: (instance, x, z) => instance.position.set(x, 0, z),
      remove: (instance) => instance.dispose(),
    });
    return { ...game, ...view };
  },
  thin(field) {
    const { box, ready, draw } = createView(field);
    const matrices = new Float32Array(field.count * 16);
    for (let slot = 0; slot < field.count; slot++) Matrix.IdentityReadOnly.copyToArray(matrices, slot * 16);
    box.doNotSyncBoundingInfo = true;
    box.thinInstanceSetBuffer('matrix', matrices, 16, false);
    return {
      ...playWithObjects(field, matrixNodes(matrices)),
      ready,
      draw() {
        box.thinInstanceBufferUpdated('matrix');
        draw();
      },
    };
  },
});
