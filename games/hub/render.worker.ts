import { serveRender } from 'triptych-engine/render';
import { render as spaceConsole } from '../space-console/render.ts';

serveRender([spaceConsole]);
