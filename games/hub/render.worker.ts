import { serveRender } from 'triptych-engine/render';
import { render as outpost } from '../outpost/render.ts';
import { render as spaceConsole } from '../space-console/render.ts';

serveRender([outpost, spaceConsole]);
