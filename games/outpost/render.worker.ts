import { serveRender } from 'triptych-engine/render';
import { render } from './render.ts';

serveRender([render]);
