import { readFileSync } from 'node:fs';
import { unescape } from 'node:querystring';
import type { AssetFacts, AssetRequest } from '../../shared/assets/assets.ts';
import { failAsset } from '../../shared/assets/fetch-asset.ts';

/** The parts of a glTF file that give its clips. */
interface GltfJson {
  asset: { version: string };
  accessors: { max: number[] }[];
  animations?: { name?: string; channels: { sampler: number }[]; samplers: { input: number }[] }[];
}

/** Stands in for the render worker's loader. Only models are read, since the sim needs nothing of the others. */
export function loadTestAsset({ kind, url }: AssetRequest): AssetFacts {
  if (kind !== 'model') return {};
  const bytes = readBytes(url);
  try {
    return { clips: clipsOf(parseGltf(bytes)) };
  } catch (cause) {
    return failAsset(url, `it is damaged, or not glTF (${String(cause)}).`, cause);
  }
}

/** At once, so that a load takes the same number of steps on every run. */
function readBytes(url: string): Buffer {
  if (url.startsWith('data:')) {
    const comma = url.indexOf(',');
    return Buffer.from(unescape(url.slice(comma + 1)), url.slice(0, comma).endsWith(';base64') ? 'base64' : 'utf8');
  }
  if (!url.startsWith('file:')) failAsset(url, 'a test engine reads models only from files and data URLs.');
  try {
    return readFileSync(new URL(url));
  } catch (cause) {
    return failAsset(url, "it is missing. Check the path, and the test engine's `assetBase`.", cause);
  }
}

function parseGltf(bytes: Buffer): GltfJson {
  // A GLB file has its whole length at byte 8, its JSON's at 12, and the JSON at 20.
  const isBinary = bytes.toString('latin1', 0, 4) === 'glTF';
  if (isBinary && bytes.readUInt32LE(8) > bytes.length) throw new Error('it is cut short');
  const json = isBinary ? bytes.subarray(20, 20 + bytes.readUInt32LE(12)) : bytes;
  const gltf = JSON.parse(new TextDecoder().decode(json)) as GltfJson;
  if (!gltf.asset?.version?.startsWith('2.')) throw new Error('it is not version 2');
  return gltf;
}

/** As three has them: a clip ends with its last keyframe, which is a 32-bit float, and always has a name. */
function clipsOf({ animations = [], accessors }: GltfJson): AssetFacts['clips'] {
  return animations.map(({ name, channels, samplers }, index) => ({
    name: name || `animation_${index}`,
    duration: Math.fround(Math.max(0, ...channels.map(({ sampler }) => accessors[samplers[sampler].input].max[0]))),
  }));
}
