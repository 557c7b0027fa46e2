import { serveRender } from './serve-render.ts';

serveRender();
