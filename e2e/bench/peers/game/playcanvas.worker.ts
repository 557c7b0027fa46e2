import {
  AppBase,
  AppOptions,
  BoxGeometry,
  CameraComponentSystem,
  Color,
  Entity,
  Mat4,
  Mesh,
  MeshInstance,
  RenderComponentSystem,
  StandardMaterial,
  Vec3,
  VertexBuffer,
  VertexFormat,
  WebglGraphicsDevice,
  BUFFER_DYNAMIC,
} from 'playcanvas';
import { look } from '../../pages/game/rules.ts';
import { matrixNodes, playWithObjects } from './objects.ts';
import { serveGame, type Field } from './serve-game.ts';

const toColor = (hex: number): Color => new Color((hex >> 16) / 255, ((hex >> 8) & 255) / 255, (hex & 255) / 255);

function createView(field: Field) {
  const canvas = field.canvas as unknown as HTMLCanvasElement;
  const device = new WebglGraphicsDevice(canvas, { antialias: false });
  const app = new AppBase(canvas);
  const componentSystems = [RenderComponentSystem, CameraComponentSystem];
  app.init(Object.assign(new AppOptions(), { graphicsDevice: device, componentSystems }));
  // Its manual says to turn this off where there are no lights to cluster.
  app.scene.clusteredLightingEnabled = false;

  const camera = new Entity('camera', app);
  // The camera sees the whole field, so there is nothing to cull.
  const lens = { fov: look.fov, nearClip: 1, farClip: field.far, frustumCulling: false };
  camera.addComponent('camera', { ...lens, clearColor: toColor(look.background) });
  camera.setPosition(0, field.height, 0);
  camera.setEulerAngles(-90, 0, 0);
  app.root.addChild(camera);

  const half = look.size / 2;
  const mesh = Mesh.fromGeometry(device, new BoxGeometry({ halfExtents: new Vec3(half, half, half) }));
  const material = new StandardMaterial();
  Object.assign(material, {
    useLighting: false,
    useSkybox: false,
    diffuse: Color.BLACK,
    emissive: toColor(look.color),
  });
  material.update();

  return {
    device,
    addCube(): { entity: Entity; instance: MeshInstance } {
      const entity = new Entity('cube', app);
      const instance = new MeshInstance(mesh, material);
      entity.addComponent('render', { meshInstances: [instance], castShadows: false, receiveShadows: false });
      app.root.addChild(entity);
      return { entity, instance };
    },
    draw() {
      app.update(1 / 60);
      app.render();
    },
  };
}

serveGame({
  entities(field) {
    const { addCube, draw } = createView(field);
    const game = playWithObjects(field, {
      add: () => addCube().entity,
      place: (entity, x, z) => entity.setLocalPosition(x, 0, z),
      remove: (entity) => entity.destroy(),
    });
    return { ...game, draw };
  },
  instancing(field) {
    const { device, addCube, draw } = createView(field);
    const format = VertexFormat.getDefaultInstancingFormat(device);
    const buffer = new VertexBuffer(device, format, field.count, { usage: BUFFER_DYNAMIC });
    const matrices = new Float32Array(buffer.lock() as ArrayBuffer);
    for (let slot = 0; slot < field.count; slot++) matrices.set(Mat4.IDENTITY.data, slot * 16);
    addCube().instance.setInstancing(buffer);
    return {
      ...playWithObjects(field, matrixNodes(matrices)),
      draw() {
        buffer.unlock();
        draw();
      },
    };
  },
});
