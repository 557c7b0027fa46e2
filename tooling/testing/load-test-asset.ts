import { readFileSync, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { unescape } from 'node:querystring';
import type { AssetFacts, AssetRequest } from '../../shared/assets/assets.ts';
import { failAsset } from '../../shared/assets/fetch-asset.ts';
import { readClips } from '../../shared/assets/gltf-clips.ts';
import type { GltfContents } from '../../shared/assets/gltf-contents.ts';
import { readMaterialNames } from '../../shared/assets/gltf-materials.ts';
import { checkLength, readGltf, type GltfFile } from '../../shared/assets/read-gltf.ts';
import { readModel } from '../../shared/assets/read-model/read-model.ts';
import { TriptychError } from '../../shared/errors/triptych-error.ts';
import { createModelSource } from './gltf-decoders.ts';
import { checkAccessors, usedBuffers, usedImages } from './used-gltf-parts.ts';

/**
 * Stands in for the render worker's loader. Only models are read, since the sim needs nothing of the others.
 * Call `startDecoders` first.
 */
export function loadTestAsset(request: AssetRequest): AssetFacts {
  if (request.kind !== 'model') return {};
  const { url, withTriangles = false } = request;
  try {
    const file = readGltf(url, readBytes(url));
    const buffers = readBuffers(url, file);
    checkAccessors(file.contents);
    checkImages(url, file.contents, buffers);
    const hasAllBuffers = buffers.size === usedBuffers(file.contents).size;
    const model = hasAllBuffers ? readModel(createModelSource(file.contents, buffers), withTriangles) : undefined;
    return { model, clips: readClips(file.contents, buffers), materials: readMaterialNames(file.contents) };
  } catch (cause) {
    if (cause instanceof TriptychError) throw cause;
    return failAsset(url, `it could not be read as glTF (${String(cause)}).`, cause);
  }
}

/** Stands in for the download of a data asset. The bytes are copied, as Node's small buffers share their memory. */
export function readTestAsset(url: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(readBytes(url));
  return bytes.length > 0 ? bytes : failAsset(url, 'it is empty.');
}

/** What a model names on a server is taken on trust. */
const isLocal = (url: string): boolean => url.startsWith('data:') || toFile(url) !== undefined;

/**
 * In a test with a DOM, Vitest turns `new URL('./ship.glb', import.meta.url)` into the address that Vite would serve it at:
 * its path from the project's root, or its whole path after `/@fs`.
 */
function toFile(url: string): URL | undefined {
  const address = new URL(url);
  if (address.protocol === 'file:') return address;
  if (address.origin !== Reflect.get(globalThis, 'location')?.origin) return undefined;
  return new URL(
    address.pathname.replace(/^\/(@fs)?/, (_, isWhole) => (isWhole ? '' : './')),
    pathToFileURL('./').href,
  );
}

/** How the image files that browsers or the KTX2 transcoder read begin: PNG, JPEG, WebP, AVIF, KTX2, GIF and BMP. */
const imageSignature = /^(.PNG|\xff\xd8\xff|RIFF.{4}WEBP|.{4}ftyp|«KTX 20»|GIF8|BM)/s;

/** Node has no image decoder, so an image only has to be there and to begin as one. */
function checkImages(url: string, contents: GltfContents, buffers: ReadonlyMap<number, Uint8Array>): void {
  function check(name: string, bytes: Uint8Array | undefined): void {
    if (bytes?.length === 0) failAsset(name, 'it is empty.');
    if (bytes && !imageSignature.test(String.fromCharCode(...bytes.subarray(0, 12)))) {
      failAsset(name, 'it is damaged, or not an image.');
    }
  }

  for (const index of usedImages(contents)) {
    const { uri, bufferView } = contents.images![index];
    if (uri === undefined) {
      const { buffer, byteOffset } = contents.bufferViews![bufferView!];
      check(`${url} (image ${index})`, buffers.get(buffer)?.subarray(byteOffset));
    } else {
      const from = new URL(uri, url).href;
      if (isLocal(from)) check(from, readBytes(from));
    }
  }
}

function readBuffers(url: string, { contents, binary }: GltfFile): Map<number, Uint8Array> {
  const buffers = new Map<number, Uint8Array>();
  for (const index of usedBuffers(contents)) {
    const { uri, byteLength } = contents.buffers![index];
    if (uri === undefined) {
      buffers.set(index, binary ?? failAsset(url, `it is damaged: buffer ${index} has no data.`));
      continue;
    }
    const from = new URL(uri, url).href;
    if (!isLocal(from)) continue;
    const bytes = readBytes(from);
    checkLength(from, bytes, byteLength);
    buffers.set(index, bytes);
  }
  return buffers;
}

/** At once, so that a load takes the same number of steps on every run. */
function readBytes(url: string): Buffer {
  if (url.startsWith('data:')) {
    const comma = url.indexOf(',');
    return Buffer.from(unescape(url.slice(comma + 1)), url.slice(0, comma).endsWith(';base64') ? 'base64' : 'utf8');
  }
  const file = toFile(url) ?? failAsset(url, 'a test reads assets only from files and data URLs.');
  try {
    // A replay may name any path, and a pipe or a device would never end.
    if (!statSync(file).isFile()) throw new Error('It is not a regular file.');
    return readFileSync(file);
  } catch (cause) {
    return failAsset(url, 'it is missing. Check the path, and `assetBase`.', cause);
  }
}
