import { statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { bakeNavMesh } from '../../plugins/navmesh/sim/bake/bake.ts';
import type { BakeOptions } from '../../plugins/navmesh/sim/bake/options.ts';
import type { ModelData } from '../../shared/assets/model-data.ts';
import { mergeTriangles, restMatrices } from '../../shared/assets/model-triangles.ts';
import { fail, listNames } from '../../shared/errors/triptych-error.ts';
import { startDecoders } from '../testing/gltf-decoders.ts';
import { loadTestAsset } from '../testing/load-test-asset.ts';

/**
 * `only` and `except` choose nodes, each with all under it: by name, by a custom property that is set, such as `'solid'`, or
 * by one with a value, such as `'kind=floor'`.
 */
export interface BakeLevelOptions extends BakeOptions {
  only?: string | readonly string[];
  except?: string | readonly string[];
}

/**
 * Bakes a glTF level into the bytes of a navigation mesh, as `triptych bake` does. It runs in Node.
 *
 * @param level The file's path or URL, or the bytes of a `.glb`.
 */
export async function bakeLevel(level: string | URL | Uint8Array, options: BakeLevelOptions = {}): Promise<Uint8Array> {
  const { only = [], except = [], ...agent } = options;
  await startDecoders(true);
  const { model } = loadTestAsset({ id: 0, kind: 'model', url: toUrl(level), withTriangles: true });
  if (!model) fail('ASSET_FAILED', 'The level has buffers on a server. A bake reads only files.');
  const [chosen, leftOut] = [only, except].map((filters) => select(model, [filters].flat()));
  const parts = restMatrices(model).flatMap((matrix, node) => {
    const triangles = model.meshes[model.meshIndices[node]]?.triangles;
    return triangles && (chosen?.[node] ?? true) && !leftOut?.[node] ? [{ ...triangles, matrix }] : [];
  });
  return bakeNavMesh(mergeTriangles(parts), agent);
}

function toUrl(level: string | URL | Uint8Array): string {
  if (level instanceof Uint8Array) return `data:model/gltf-binary;base64,${Buffer.from(level).toString('base64')}`;
  if (!statSync(level, { throwIfNoEntry: false })?.isFile()) fail('ASSET_FAILED', `There is no file ${String(level)}.`);
  return (level instanceof URL ? level : pathToFileURL(level)).href;
}

/** Whether each node, or an ancestor, matches one of the filters. Undefined if there are none. */
function select({ names, extras, parents }: ModelData, filters: string[]): boolean[] | undefined {
  if (filters.length === 0) return undefined;
  const labels = extras.map((json) =>
    Object.entries((json ? JSON.parse(json) : {}) as object).flatMap(([key, value]) => [
      ...(value ? [key] : []),
      `${key}=${String(value)}`,
    ]),
  );
  const matches = (node: number, filter: string): boolean => names[node] === filter || labels[node].includes(filter);
  for (const filter of filters) {
    if (names.some((_, node) => matches(node, filter))) continue;
    const properties = listNames(new Set(labels.flat().filter((label) => !label.includes('='))));
    const known = `Its properties: ${properties}. Its names: ${listNames(new Set(names.filter(Boolean)))}.`;
    fail('BAD_ARGUMENT', `No node of the level has the name or the custom property "${filter}". ${known}`);
  }
  const selected: boolean[] = [];
  parents.forEach((parent, node) => selected.push(selected[parent] || filters.some((filter) => matches(node, filter))));
  return selected;
}
