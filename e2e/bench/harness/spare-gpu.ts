import { mark } from './turns.ts';

/**
 * The measured browser drops draw calls in its GPU process, but lets instanced ones through. This cuts those to one
 * instance, which costs the calling thread the same; a browser that does draw gets them whole. Each is marked as an
 * `instanced draw`.
 */
export function spareGpu(): void {
  const most = browserDraws() ? Infinity : 1;
  const gl = WebGL2RenderingContext.prototype;
  const { drawArraysInstanced, drawElementsInstanced } = gl;
  gl.drawArraysInstanced = function (mode, first, count, instances) {
    mark('instanced draw');
    drawArraysInstanced.call(this, mode, first, count, Math.min(instances, most));
  };
  gl.drawElementsInstanced = function (mode, count, type, offset, instances) {
    mark('instanced draw');
    drawElementsInstanced.call(this, mode, count, type, offset, Math.min(instances, most));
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
