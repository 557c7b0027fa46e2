/** The cubes in plain three.js, in a worker like the engine's: with a Mesh each, or as one InstancedMesh. */
import { expose } from 'comlink';
import {
  BoxGeometry,
  Color,
  DirectionalLight,
  DynamicDrawUsage,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  PerspectiveCamera,
  Quaternion,
  Scene,
  Vector3,
  WebGLRenderer,
} from 'three';
import { readPixel, spareGpu } from '../harness/spare-gpu.ts';
import { mark } from '../harness/turns.ts';
import { cubes, cubeX, cubeY, sun, swayAt, turnAt } from '../workload.ts';

type Place = (sway: number, rotation: Quaternion) => void;

const geometry = new BoxGeometry(cubes.size, cubes.size, cubes.size);
const material = new MeshLambertMaterial({ color: cubes.color });
const scene = new Scene();

const styles = {
  /** What a frame costs a worker before there is anything in it. */
  empty: (): Place => () => {},
  meshes(): Place {
    const meshes = Array.from({ length: cubes.count }, () => new Mesh(geometry, material));
    for (const mesh of meshes) scene.add(mesh);
    return (sway, rotation) => {
      for (let i = 0; i < meshes.length; i++) {
        meshes[i].position.set(cubeX(i, sway), cubeY(i), 0);
        meshes[i].quaternion.copy(rotation);
      }
    };
  },
  instanced(): Place {
    const mesh = new InstancedMesh(geometry, material, cubes.count);
    mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    // Or its bounds would have to be worked out again in every frame.
    mesh.frustumCulled = false;
    scene.add(mesh);
    const [matrix, position, scale] = [new Matrix4(), new Vector3(), new Vector3(1, 1, 1)];
    return (sway, rotation) => {
      for (let i = 0; i < cubes.count; i++) {
        mesh.setMatrixAt(i, matrix.compose(position.set(cubeX(i, sway), cubeY(i), 0), rotation, scale));
      }
      mesh.instanceMatrix.needsUpdate = true;
    };
  },
};

let renderer: WebGLRenderer;
let draw: (seconds: number) => void;
let request = 0;
/** Its draw call is marked, as the engine's is. */
let isInstanced = false;

function loop(milliseconds: number): void {
  request = requestAnimationFrame(loop);
  if (!isInstanced) mark('frame');
  draw(milliseconds / 1000);
}

const peer = {
  open(canvas: OffscreenCanvas, style: keyof typeof styles): void {
    renderer = new WebGLRenderer({ canvas });
    const camera = new PerspectiveCamera(cubes.fov, canvas.width / canvas.height);
    camera.position.z = cubes.cameraZ;
    const light = new DirectionalLight(0xffffff, sun.intensity * Math.PI);
    light.position.copy(sun);
    scene.add(light).background = new Color(cubes.background);
    isInstanced = style === 'instanced';
    const place = styles[style]();
    const [rotation, up] = [new Quaternion(), new Vector3(0, 1, 0)];
    draw = (seconds) => {
      place(swayAt(seconds), rotation.setFromAxisAngle(up, turnAt(seconds)));
      renderer.render(scene, camera);
    };
  },
  start: () => void (request = requestAnimationFrame(loop)),
  stop(): void {
    cancelAnimationFrame(request);
    // So that what is queued does not run into the next side's turn.
    readPixel(renderer.getContext());
  },
  /** Draws so many frames, however long they take. */
  async play(frames: number): Promise<void> {
    peer.start();
    for (let frame = 0; frame < frames; frame++) await new Promise(requestAnimationFrame);
    peer.stop();
  },
  /** Draws one moment, and says how many triangles that took. */
  async show(seconds: number): Promise<number> {
    await new Promise(requestAnimationFrame);
    draw(seconds);
    return renderer.info.render.triangles;
  },
};
export type ThreePeer = typeof peer;
spareGpu();
expose(peer);
