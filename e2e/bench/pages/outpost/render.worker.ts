import { serveRender } from 'triptych-engine/render';
import { render } from '../../../../games/outpost/render.ts';
import { spareGpu } from '../../harness/spare-gpu.ts';

spareGpu();
serveRender([render]);
