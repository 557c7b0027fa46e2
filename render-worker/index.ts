export { defineRender, type RenderContext, type RenderSystemDef, type ShaderDef } from './extensions/define-render.ts';
export { serveRender } from './serve-render.ts';
