export { expect } from '@playwright/test';
export { colorAt, decodePixels, differingShare, screenshotPixels, type Pixels } from './pixels.ts';
export { test } from './test.ts';
