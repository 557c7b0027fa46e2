export { createTestEngine, type TestEngine, type TestEngineOptions } from './create-test-engine.ts';
