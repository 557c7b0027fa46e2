import { mark } from './turns.ts';

/**
 * The measured browser drops draw calls in its GPU process, but lets instanced ones through. This cuts those to one
 * instance, which costs the calling thread the same, and marks each as an `instanced draw`. In a browser that
 * does draw, it changes nothing.
 */
export function spareGpu(): void {
  if (browserDraws()) return;
  const gl = WebGL2RenderingContext.prototype;
  const { drawArraysInstanced, drawElementsInstanced } = gl;
  gl.drawArraysInstanced = function (mode, first, count) {
    mark('instanced draw');
    drawArraysInstanced.call(this, mode, first, count, 1);
  };
  gl.drawElementsInstanced = function (mode, count, type, offset) {
    mark('instanced draw');
    drawElementsInstanced.call(this, mode, count, type, offset, 1);
  };
}

function browserDraws(): boolean {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2')!;
  gl.clearColor(1, 1, 1, 1);
  gl.clear(gl.COLOR_BUFFER_BIT);
  return readPixel(gl)[0] === 255;
}

/** Also waits until the GPU has done all that it was given. */
export function readPixel(gl: WebGLRenderingContext | WebGL2RenderingContext): Uint8Array {
  const pixel = new Uint8Array(4);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  return pixel;
}
