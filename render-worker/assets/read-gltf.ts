import { failAsset } from '../../shared/assets/fetch-asset.ts';
import { startsWith } from './decode-image.ts';

/** The parts of a glTF file that say what else it needs. */
export interface GltfContents {
  extensionsUsed?: string[];
  extensionsRequired?: string[];
  scenes?: unknown[];
  buffers?: { uri?: string; byteLength: number }[];
  images?: { uri?: string; bufferView?: number }[];
}

/** A GLB begins with its magic, version and length, and then the length and type of its JSON: four bytes each. */
const glb = { length: 8, jsonLength: 12, json: 20 };

/** Reads the JSON of a glTF or GLB file ahead of three, which must be given its decoders first. */
export function readGltf(url: string, bytes: ArrayBuffer): GltfContents {
  let text = new Uint8Array(bytes);
  if (startsWith(bytes, 'glTF')) {
    const header = new DataView(bytes);
    checkLength(url, bytes, glb.json);
    checkLength(url, bytes, header.getUint32(glb.length, true));
    text = text.subarray(glb.json, glb.json + header.getUint32(glb.jsonLength, true));
  }
  let contents: GltfContents | null;
  try {
    contents = JSON.parse(new TextDecoder().decode(text)) as GltfContents | null;
  } catch (cause) {
    failAsset(url, 'it is damaged, or not a glTF model.', cause);
  }
  return contents?.scenes?.length ? contents : failAsset(url, 'it has no glTF 2 scene in it.');
}

/** three reads past the end of a short buffer without a word, or with an error that names no file. */
export function checkLength(url: string, { byteLength }: ArrayBuffer, expected: number): void {
  if (byteLength < expected) failAsset(url, `it is cut short, at ${byteLength} of ${expected} bytes.`);
}
