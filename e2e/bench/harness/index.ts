export { drawingBrowser, inBrowser, measuredBrowser, usesGpu } from './browsers.ts';
export { interleave, openBench } from './interleave.ts';
export { report } from './report.ts';
export { mainThreadMeter, mainThreadTasks } from './main-thread.ts';
