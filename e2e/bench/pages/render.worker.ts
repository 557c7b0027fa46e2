import { serveRender } from 'triptych-engine/render';
import { spareGpu } from '../harness/spare-gpu.ts';

spareGpu();
serveRender();
