import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { root } from '../run.js';

/**
 * One file of every declaration that these modules export or reach, each once and with its doc comment. The exports of
 * the first module are listed in a namespace `entry0`, and so on.
 * @param {string[]} modules Paths of built files, from the root.
 */
export function rollUp(modules) {
  const folder = join(root, '.cache/api');
  const [entry, output] = [join(folder, 'entry.d.ts'), join(folder, 'rolled-up.d.ts')];
  mkdirSync(folder, { recursive: true });
  writeFileSync(entry, modules.map((path, i) => `export * as entry${i} from '../../${path}';\n`).join(''));

  const compilerOptions = { target: 'es2023', module: 'preserve', types: ['node'], strict: true, skipLibCheck: true };
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(root, 'package.json'),
    configObject: {
      projectFolder: root,
      mainEntryPointFilePath: entry,
      compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
      dtsRollup: { enabled: true, untrimmedFilePath: output },
      newlineKind: 'lf',
    },
  });
  const { succeeded } = Extractor.invoke(config, {
    localBuild: true,
    messageCallback(message) {
      // Its notes are about release tags and TSDoc, neither of which the engine uses.
      message.handled = message.logLevel !== 'error';
    },
  });
  if (!succeeded) throw new Error('API Extractor failed.');
  // A directive to the compiler tells a reader nothing.
  return readFileSync(output, 'utf8').replaceAll(/\*\s+\* @ts-ignore .*/g, '*/');
}
