/**
 * Fails a test of a game, a template or the manual's examples if the engine gives a warning, since those are correct
 * programs. The engine's own tests make mistakes on purpose, and are left alone.
 */
import { relative } from 'node:path';
import { afterEach, beforeEach, expect } from 'vitest';
import { collectWarnings } from './warnings.ts';

const correctPrograms = /^(games|docs.examples|e2e.released|tooling.cli.templates)\b/;

if (correctPrograms.test(relative(process.cwd(), expect.getState().testPath!))) {
  let warnings: string[];
  beforeEach(() => void (warnings = collectWarnings()));
  afterEach(() => expect(warnings).toEqual([]));
}
