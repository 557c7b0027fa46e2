export { createTestEngine, type TestEngine, type TestEngineOptions } from './create-test-engine.ts';
export { openReplay, type Replay } from './open-replay.ts';
