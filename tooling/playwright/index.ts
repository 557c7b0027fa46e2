export { expect } from '@playwright/test';
export { chromiumLaunchOptions } from './chromium.ts';
export { locateEngine, type EngineLocator } from './locate-engine.ts';
export { test, type TriptychFixtures, type TriptychTestOptions } from './test.ts';
