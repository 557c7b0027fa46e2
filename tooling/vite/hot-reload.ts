import { posix } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import type { DevEnvironment, EnvironmentModuleNode, Plugin } from 'vite';
import { editEvent, type Edit } from '../../shared/threads/edits.ts';

/** Milliseconds. The file watcher says nothing of a save that comes within 50 of the last, so that is waited out. */
const settlingTime = 80;

const isWorker = ({ url }: EnvironmentModuleNode): boolean => /[?&]worker_file\b/.test(url);

/** A module's imports also list the files that it only has the URL of. */
const isOwnCode = ({ file }: EnvironmentModuleNode): boolean =>
  /\.([cm]?[jt]sx?|json)$/.test(file ?? '') && !file!.includes('/node_modules/');

/** Has an edit to a worker's code replace that worker, where Vite would load the page again. */
export function hotReload(): Plugin {
  /** Edits are told in the order in which they were made, however long each takes to check. */
  let told: Promise<unknown> = Promise.resolve();

  return {
    name: 'triptych:hot-reload',
    apply: 'serve',
    hotUpdate({ file: path, modules, read }) {
      const { environment } = this;
      const { workers, onPage } = findRoots(modules);
      if (environment.name !== 'client' || workers.length === 0) return undefined;
      const file = posix.relative(environment.config.root, path);
      const edit: Edit = { file, workers: workers.map(({ url }) => url.split('?')[0]) };

      if (onPage) {
        const pageReload = `${file} is also imported by the page, whose code cannot be replaced while it runs. The game will start again.`;
        environment.logger.info(pageReload, { timestamp: true });
        environment.hot.send(editEvent, { ...edit, pageReload });
        return undefined;
      }

      told = Promise.all([told, delay(settlingTime)]).then(async () => {
        // It waits out an editor that has emptied the file and has yet to write it.
        await Promise.resolve(read()).catch(() => {});
        for (const module of modules) environment.moduleGraph.invalidateModule(module, new Set(), Date.now(), true);
        const error = await findBuildError(environment, workers);
        if (error) environment.logger.error(error, { timestamp: true });
        environment.hot.send(editEvent, { ...edit, error });
      });
      return [];
    },
  };
}

/** Follows importers up to the workers' entry files, and to the page if that is among them. */
function findRoots(modules: readonly EnvironmentModuleNode[]): { workers: EnvironmentModuleNode[]; onPage: boolean } {
  const seen = new Set(modules);
  const workers: EnvironmentModuleNode[] = [];
  let onPage = false;
  for (const module of seen) {
    if (isWorker(module)) workers.push(module);
    else if (module.importers.size === 0) onPage ||= !modules.includes(module) || module.transformResult !== null;
    else for (const importer of module.importers) seen.add(importer);
  }
  return { workers, onPage };
}

/** A worker that fetched a broken file would learn nothing of why, and Vite's overlay would reload the page after it. */
async function findBuildError(
  environment: DevEnvironment,
  workers: EnvironmentModuleNode[],
): Promise<string | undefined> {
  const seen = new Set(workers);
  for (const module of seen) {
    try {
      if (!module.transformResult) await environment.transformRequest(module.url);
    } catch (thrown) {
      const { message, frame = '' } = thrown as Error & { frame?: string };
      return stripVTControlCharacters(`${message}\n${frame}`).trim();
    }
    for (const imported of module.importedModules) if (isOwnCode(imported)) seen.add(imported);
  }
  return undefined;
}
