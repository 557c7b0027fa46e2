export { serveRender } from './serve-render.ts';
