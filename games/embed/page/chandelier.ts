import {
  BufferAttribute,
  BufferGeometry,
  CanvasTexture,
  CylinderGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  MeshMatcapMaterial,
  PerspectiveCamera,
  Scene,
  SphereGeometry,
  SRGBColorSpace,
  TorusGeometry,
} from 'three';
import { goldenAngle } from '../game/rules/rules.ts';
import { dropCount } from './catalog.ts';
import type { Animated } from './show-scene.ts';

const radius = 3;
const ceiling = 4.6;

/** A picture of a polished ball in a dim room. */
function paintMetal(): CanvasTexture<OffscreenCanvas> {
  const pen = new OffscreenCanvas(128, 128).getContext('2d')!;
  pen.fillStyle = '#6a5c50';
  pen.fillRect(0, 0, 128, 128);
  for (const [x, y, size, color] of [
    [56, 44, 74, '#e6dcd0'],
    [84, 118, 40, '#c9a888'],
    [46, 36, 30, '#ffffff'],
  ] as const) {
    const glow = pen.createRadialGradient(x, y, size / 5, x, y, size);
    glow.addColorStop(0, color);
    glow.addColorStop(1, `${color}00`);
    pen.fillStyle = glow;
    pen.fillRect(0, 0, 128, 128);
  }
  return Object.assign(new CanvasTexture(pen.canvas), { colorSpace: SRGBColorSpace });
}

/** The page's own heavy scene, which knows nothing of the engine: a Mesh for each drop, moved in every frame. */
export function createChandelier(): Animated & { metal: MeshMatcapMaterial; move(delta: number): void } {
  const metal = new MeshMatcapMaterial({ matcap: paintMetal() });
  const drop = new SphereGeometry(0.062, 8, 6).scale(1, 1.5, 1);
  const drops = Array.from({ length: dropCount }, () => new Mesh(drop, metal));
  const ends = new BufferAttribute(new Float32Array(dropCount * 6), 3);
  const wire = new LineBasicMaterial({ color: 0xffe9c8, transparent: true, opacity: 0.035, depthWrite: false });
  const wires = new LineSegments(new BufferGeometry().setAttribute('position', ends), wire);
  const underside = new MeshBasicMaterial({ color: 0x241a12 });
  const plate = new Mesh(new CylinderGeometry(radius + 0.3, radius + 0.3, 0.2, 64), [metal, metal, underside]);
  const lamp = new TorusGeometry(radius + 0.15, 0.035, 6, 64).rotateX(Math.PI / 2).translate(0, -0.12, 0);
  plate.add(new Mesh(lamp, new MeshBasicMaterial({ color: 0xfff1d6 })));
  plate.position.y = ceiling;
  const whole = new Group().add(plate, wires, ...drops);

  const camera = new PerspectiveCamera();
  camera.position.set(0, -2.6, 15);
  camera.lookAt(0, 1.2, 0);
  let time = 0;

  function move(delta: number): void {
    time += delta;
    whole.rotation.y = time * 0.12;
    drops.forEach(({ position }, at) => {
      const out = Math.sqrt((at + 0.5) / dropCount);
      const turn = at * goldenAngle;
      const swirl = Math.sin(turn * 2 + out * 3 - time * 0.9) * out * 0.85;
      const height = out * out * 2.2 - 1.9 + Math.cos(out * 5 - time * 1.2) * 0.45 + swirl;
      position.set(Math.cos(turn) * out * radius, height, Math.sin(turn) * out * radius);
      ends.setXYZ(at * 2, position.x, ceiling, position.z).setXYZ(at * 2 + 1, position.x, height, position.z);
    });
    ends.needsUpdate = true;
    // A narrow box sees more from top to bottom, to keep the sides in.
    camera.fov = 38 / Math.min(1, camera.aspect * 1.15);
    camera.updateProjectionMatrix();
  }

  move(0);
  return { scene: new Scene().add(whole), camera, metal, move };
}
