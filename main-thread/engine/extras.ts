import { fail } from '../../shared/errors/triptych-error.ts';

/**
 * The engine's code that a page downloads only once its game has a use for it. The rest of the engine imports only
 * types from these files. Each file that both sides import becomes a download of its own, so keep those few.
 */
const importers = {
  anchors: () => import('../ui/anchor-binding.ts'),
  assets: () => import('../assets/asset-library.ts'),
  saves: () => import('../saves/on-demand.ts'),
  sound: () => import('../audio/mixer.ts'),
  'touch and tilt': () => import('../input/connect-handheld.ts'),
  tracking: () => import('../world/tracker.ts'),
  'URL sync': () => import('../navigation/url-sync.ts'),
};

type ExtraName = keyof typeof importers;
export type Extra<Name extends ExtraName> = Awaited<ReturnType<(typeof importers)[Name]>>;

export interface Extras {
  /** `undefined` until it has loaded. */
  get<Name extends ExtraName>(name: Name): Extra<Name> | undefined;
  load<Name extends ExtraName>(name: Name): Promise<Extra<Name>>;
  /** For the test engine, in which nothing may wait for a file. */
  loadAll(): Promise<unknown>;
}

export function createExtras(): Extras {
  const loaded = new Map<ExtraName, unknown>();

  async function load<Name extends ExtraName>(name: Name): Promise<Extra<Name>> {
    try {
      if (!loaded.has(name)) loaded.set(name, await importers[name]());
    } catch (cause) {
      fail(
        'DOWNLOAD_FAILED',
        `The engine's code for ${name} did not load. Check the network, and reload the page.`,
        cause,
      );
    }
    return loaded.get(name) as Extra<Name>;
  }

  return {
    get: (name) => loaded.get(name) as never,
    load,
    loadAll: () => Promise.all((Object.keys(importers) as ExtraName[]).map(load)),
  };
}
