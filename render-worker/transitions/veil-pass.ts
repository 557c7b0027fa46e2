import {
  Camera,
  CustomBlending,
  FramebufferTexture,
  LinearFilter,
  OneFactor,
  OneMinusSrcAlphaFactor,
  ShaderMaterial,
  Vector2,
  Vector3,
  ZeroFactor,
  type WebGLRenderer,
} from 'three';
import { coverageAt, type Veil } from '../../shared/transitions.ts';
import { createScreenMesh, screenVertexShader as vertexShader } from '../drawing/screen-mesh.ts';
import { fragmentShader, veilKinds } from './veil-shader.ts';

/** Draws transitions over the finished picture. */
export interface VeilPass {
  set(veil: Veil | undefined): void;
  /** Keeps what the canvas holds now, for a veil that blends pictures. */
  capture(): void;
  /** Whether the veil looks different now than when it was last drawn. */
  isStale(now: number): boolean;
  /** Whether nothing under it can be seen. */
  hidesAll(now: number): boolean;
  draw(now: number, aspect: number): void;
  /** Lets go of all that a lost context has taken with it, such as the captured picture. */
  forgetContext(): void;
}

const travels = { left: [-1, 0], right: [1, 0], up: [0, 1], down: [0, -1] } as const;

export function createVeilPass(renderer: WebGLRenderer): VeilPass {
  const uniforms = {
    kind: { value: 0 },
    coverage: { value: 0 },
    color: { value: new Vector3() },
    travel: { value: new Vector2() },
    center: { value: new Vector2() },
    aspect: { value: 1 },
    picture: { value: null as FramebufferTexture | null },
    writesShare: { value: false },
  };
  const material = new ShaderMaterial({ uniforms, vertexShader, fragmentShader, blending: CustomBlending });
  const screen = createScreenMesh(material);
  const camera = new Camera();
  let veil: Veil | undefined;
  let leaving = false;

  const blendsPictures = (): boolean => uniforms.kind.value >= veilKinds.crossfade;
  const coverage = (now: number): number =>
    !veil || (blendsPictures() && !uniforms.picture.value) ? 0 : coverageAt(veil, now);

  function forgetPicture(): void {
    uniforms.picture.value?.dispose();
    uniforms.picture.value = null;
  }

  function drawOnce(writesShare: boolean, keep: typeof material.blendDst): void {
    material.blendSrc = writesShare ? ZeroFactor : OneFactor;
    uniforms.writesShare.value = writesShare;
    material.blendDst = keep;
    renderer.render(screen, camera);
  }

  return {
    forgetContext() {
      forgetPicture();
      // three's listener on it would keep the old context's programs and buffers for good.
      screen.geometry.dispose();
    },
    set(next) {
      veil = next;
      uniforms.kind.value = veilKinds[next?.type ?? 'fade'];
      if (!blendsPictures()) forgetPicture();
      if (!next) return;
      const { color, direction, center, from } = next;
      uniforms.color.value.set(color >> 16, (color >> 8) & 255, color & 255).divideScalar(255);
      uniforms.center.value.set(center.x, 1 - center.y);
      // A full cover leaves by the far side, so that the edge goes on the way that it came. One that is turned
      // round part-way stays on the side that it is on.
      if (from === 0 || from === 1) leaving = from === 1;
      uniforms.travel.value.fromArray(travels[direction]).multiplyScalar(leaving ? -1 : 1);
    },
    capture() {
      forgetPicture();
      const { x: width, y: height } = renderer.getDrawingBufferSize(new Vector2());
      const picture = new FramebufferTexture(width, height);
      picture.minFilter = picture.magFilter = LinearFilter;
      renderer.copyFramebufferToTexture(picture);
      uniforms.picture.value = picture;
    },
    isStale: (now) => coverage(now) !== uniforms.coverage.value,
    hidesAll: (now) => coverage(now) === 1,
    draw(now, aspect) {
      uniforms.aspect.value = aspect;
      uniforms.coverage.value = coverage(now);
      if (uniforms.coverage.value === 0) return;
      if (!blendsPictures()) return drawOnce(false, OneMinusSrcAlphaFactor);
      // A captured picture may be transparent, so its alpha cannot also say how much to keep of what is under it.
      // One pass makes room, and a second adds the picture.
      drawOnce(true, OneMinusSrcAlphaFactor);
      drawOnce(false, OneFactor);
    },
  };
}
