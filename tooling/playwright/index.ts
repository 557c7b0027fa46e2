export { expect } from '@playwright/test';
export { chromiumLaunchOptions } from './chromium.ts';
export { plugInGamepad, type GamepadState, type TestGamepad } from './gamepad.ts';
export { locateEngine, type EngineLocator } from './locate-engine.ts';
export { test, type TriptychFixtures, type TriptychTestOptions } from './test.ts';
