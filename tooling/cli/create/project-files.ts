import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readEngineManifest } from '../engine-package.ts';

const json = (value: object) => `${JSON.stringify(value, null, 2)}\n`;

/**
 * The files that cannot lie in a template. npm leaves a .gitignore out of a package, and the other two would take the
 * template's code out of this repository's checks.
 */
export function projectFiles(folderName: string, engine: string): Record<string, string> {
  const manifest = readEngineManifest();
  // The game gets the versions that the engine is tested with.
  const versions = { ...manifest.devDependencies, ...manifest.dependencies };
  const tested = (...names: string[]) => Object.fromEntries(names.map((name) => [name, versions[name]]));

  return {
    'package.json': json({
      name: packageName(folderName),
      private: true,
      type: 'module',
      scripts: {
        dev: 'vite',
        build: 'tsc && vite build',
        preview: 'vite preview',
        profile: 'vite build --mode profile --outDir dist-profile && vite preview --outDir dist-profile',
        test: 'vitest run && playwright test',
      },
      dependencies: { ...tested('three'), 'triptych-engine': engine, ...tested('zustand') },
      devDependencies: tested('@playwright/test', '@types/node', '@types/three', 'typescript', 'vite', 'vitest'),
      engines: manifest.engines,
    }),
    'tsconfig.json': json({
      compilerOptions: {
        target: 'es2023',
        module: 'preserve',
        moduleResolution: 'bundler',
        lib: ['es2023', 'dom'],
        types: ['triptych-engine/client', 'node'],
        strict: true,
        verbatimModuleSyntax: true,
        allowImportingTsExtensions: true,
        skipLibCheck: true,
        noEmit: true,
      },
      include: ['src', 'e2e', '*.config.ts'],
    }),
    '.gitignore': 'node_modules/\ndist/\ndist-profile/\ntest-results/\n',
    // npm would link a folder, and the engine would then load second copies of three and Playwright from there.
    ...(isFolder(engine) && { '.npmrc': 'install-links=true\n' }),
  };
}

function isFolder(dependency: string): boolean {
  return dependency.startsWith('file:') && existsSync(join(dependency.slice('file:'.length), 'package.json'));
}

/** The nearest name that npm accepts. */
function packageName(folderName: string): string {
  const name = (folderName.toLowerCase().match(/[a-z0-9]+/g) ?? []).join('-').slice(0, 214);
  return name === '' || name === 'triptych-engine' ? 'game' : name;
}
