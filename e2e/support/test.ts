import { test as base } from '../../tooling/playwright/index.ts';
import { dropDraws } from './drop-draws.ts';

interface Fixtures {
  /** The same site twice, with games at `/<game>/` and test pages at `/fixtures/<name>/`. */
  origins: {
    /** Cross-origin isolated. Also the base URL, so `page.goto('/swarm/')` goes here. */
    isolated: string;
    /** Served with no isolation headers. */
    plain: string;
  };
}

export const test = base.extend<Fixtures>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  origins: ({}, use) => use({ isolated: process.env.E2E_ISOLATED_ORIGIN!, plain: process.env.E2E_PLAIN_ORIGIN! }),

  baseURL: ({ origins }, use) => use(origins.isolated),

  context: ({ context }, use, { tags }) => use(tags.includes(unseen.tag) ? context.on('page', dropDraws) : context),
});

/** Details for a test that looks at no pixels. Its browser compiles shaders, but drops the draw calls. */
export const unseen = { tag: '@unseen' };

/** Details for a test that packs, builds, hunts a leak or plays for long. `npm test` leaves it to `npm run test:release`. */
export const release = { tag: '@release' };

export const unseenRelease = { tag: [unseen.tag, release.tag] };
