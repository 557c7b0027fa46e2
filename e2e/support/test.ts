import { test as base, expect } from '@playwright/test';

interface Fixtures {
  /** The same site twice, with games at `/<game>/` and test pages at `/fixtures/<name>/`. */
  origins: {
    /** Cross-origin isolated. Also the base URL, so `page.goto('/swarm/')` goes here. */
    isolated: string;
    /** Served with no isolation headers. */
    plain: string;
  };
  /** Declares an uncaught or logged error that the test causes. It must then occur; any other fails the test. */
  expectError: (pattern: RegExp) => void;
}

export const test = base.extend<Fixtures>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  origins: ({}, use) => use({ isolated: process.env.E2E_ISOLATED_ORIGIN!, plain: process.env.E2E_PLAIN_ORIGIN! }),

  baseURL: ({ origins }, use) => use(origins.isolated),

  expectError: [
    async ({ context }, use) => {
      const errors: string[] = [];
      const patterns: RegExp[] = [];
      context.on('weberror', (event) => errors.push(String(event.error())));
      context.on('console', (message) => {
        // The browser asks for an icon by itself.
        if (message.type() === 'error' && !message.location().url.endsWith('/favicon.ico')) errors.push(message.text());
      });

      await use((pattern) => void patterns.push(pattern));

      const missing = () => patterns.filter((pattern) => !errors.some((error) => error.match(pattern)));
      await expect.poll(missing, 'expected errors that did not occur').toEqual([]);
      const unexpected = errors.filter((error) => !patterns.some((pattern) => error.match(pattern)));
      expect(unexpected, 'unexpected errors in the page or its workers').toEqual([]);
    },
    { auto: true },
  ],
});
