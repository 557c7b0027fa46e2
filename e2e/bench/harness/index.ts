export { interleave, openBench } from './interleave.ts';
export { report } from './report.ts';
