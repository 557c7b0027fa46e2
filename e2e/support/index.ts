export { expect, locateEngine, plugInGamepad, type EngineLocator } from '../../tooling/playwright/index.ts';
export { colorAt, decodePixels, differingShare, screenshotPixels, type Pixels } from './pixels.ts';
export { release, test, unseen, unseenRelease } from './test.ts';
