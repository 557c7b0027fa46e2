/** Small files of each kind that the engine loads. */
import { Document, NodeIO, type GLTF, type TypedArray } from '@gltf-transform/core';
import { KHRDracoMeshCompression, KHRMaterialsUnlit } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { encodeToKTX2 } from 'ktx2-encoder';
import { PNG } from 'pngjs';
import { DataTexture, FloatType, RGBAFormat } from 'three';
import { EXRExporter } from 'three/addons/exporters/EXRExporter.js';
import { channels } from './drawing-page.ts';

/** Top left, top right, bottom left, bottom right. They are mid-tones, which a wrong colour space would change. */
export const corners = [0xc83214, 0x28a03c, 0x1e50b4, 0xdcb428];

const size = 8;
const cornerAt = (pixel: number) => (pixel % size < size / 2 ? 0 : 1) + (pixel < (size * size) / 2 ? 0 : 2);

export function cornersPng(colors = corners, alphas = [255, 255, 255, 255]): Buffer {
  const png = new PNG({ width: size, height: size });
  for (let at = 0; at < size * size; at++)
    png.data.set([...channels(colors[cornerAt(at)]), alphas[cornerAt(at)]], at * 4);
  return PNG.sync.write(png);
}

/** In Basis, which needs the transcoder. */
export function cornersKtx2(colors = corners): Promise<Uint8Array> {
  const png = cornersPng(colors);
  const imageDecoder = async () => PNG.sync.read(png);
  return encodeToKTX2(png, { isUASTC: true, generateMipmap: false, enableDebug: false, imageDecoder });
}

/** Linear light of the panoramas: red from above, and a blue that is brighter than white from below. */
export const [above, below] = [
  [0.5, 0, 0],
  [0, 0, 2],
];
const [width, height] = [64, 32];

export function panoramaHdr(): Buffer {
  // Each channel of a row is one run, and the fourth is an exponent that the others share.
  const row = (light: number[]) => [
    2,
    2,
    0,
    width,
    ...[...light.map((c) => c * 64), 130].flatMap((v) => [128 + width, v]),
  ];
  const rows = Array.from({ length: height }, (_, y) => row(y < height / 2 ? above : below));
  const header = `#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${height} +X ${width}\n`;
  return Buffer.concat([Buffer.from(header), Buffer.from(rows.flat())]);
}

export function panoramaExr(): Promise<Uint8Array> {
  // A texture's rows run from the bottom.
  const pixels = Array.from({ length: width * height }, (_, at) => [...(at < (width * height) / 2 ? below : above), 1]);
  return new EXRExporter().parse(
    new DataTexture(Float32Array.from(pixels.flat()), width, height, RGBAFormat, FloatType),
  );
}

/** An unlit unit square that faces +Z and shows `cornersPng`. */
function quad(): Document {
  const document = new Document();
  const buffer = document.createBuffer().setURI('quad.bin');
  const accessor = (type: GLTF.AccessorType, array: TypedArray) =>
    document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const material = document
    .createMaterial()
    .setBaseColorTexture(document.createTexture().setImage(cornersPng()).setMimeType('image/png').setURI('quad.png'))
    .setExtension('KHR_materials_unlit', document.createExtension(KHRMaterialsUnlit).createUnlit());
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', Float32Array.of(-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0)))
    .setAttribute('TEXCOORD_0', accessor('VEC2', Float32Array.of(0, 1, 1, 1, 1, 0, 0, 0)))
    .setIndices(accessor('SCALAR', Uint16Array.of(0, 1, 2, 0, 2, 3)))
    .setMaterial(material);
  document.createScene().addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)));
  return document;
}

const createIO = () => new NodeIO().registerExtensions([KHRMaterialsUnlit, KHRDracoMeshCompression]);

export const quadGlb = () => createIO().writeBinary(quad());

/** The JSON, and the files `quad.bin` and `quad.png` that it names. */
export const quadGltf = () => createIO().writeJSON(quad());

export async function quadDraco(): Promise<Uint8Array> {
  const document = quad();
  document.createExtension(KHRDracoMeshCompression).setRequired(true);
  return createIO()
    .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() })
    .writeBinary(document);
}

/** A sine wave at half of full level, as a WAV file of one channel. */
export function toneWav(hertz: number, seconds: number): Buffer {
  const rate = 48_000;
  const samples = Int16Array.from(
    { length: rate * seconds },
    (_, at) => Math.sin((2 * Math.PI * hertz * at) / rate) * 2 ** 14,
  );
  const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
  const format = words(16, 0x1_0001, rate, rate * 2, 0x10_0002);
  const parts = ['RIFF', words(36 + samples.byteLength), 'WAVEfmt ', format, 'data', words(samples.byteLength)];
  return Buffer.concat([...parts.map((part) => Buffer.from(part)), Buffer.from(samples.buffer)]);
}
