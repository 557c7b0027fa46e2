import { particles } from 'triptych-engine/particles/render';
import { defineRender, serveRender } from 'triptych-engine/render';
import { mark } from '../../harness/turns.ts';

const gl = WebGL2RenderingContext.prototype;
const { drawArrays } = gl;
gl.drawArrays = function (mode, first, count) {
  mark('draw');
  drawArrays.call(this, mode, first, count);
};

serveRender([defineRender({ id: 'fountains', plugins: [particles] })]);
