import { NodeIO, type Transform } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { draco, meshopt, textureCompress } from '@gltf-transform/functions';
import draco3d from 'draco3dgltf';
import { ktx2 } from 'ktx2-encoder/gltf-transform';
import { MeshoptEncoder } from 'meshoptimizer';
import sharp from 'sharp';
import { createBuilder, type Builder } from './builder.ts';
import * as samples from './samples.ts';

async function imageDecoder(png: Uint8Array) {
  const { data, info } = await sharp(png).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { data: new Uint8Array(data), width: info.width, height: info.height };
}

const recipes: Record<string, [fill: (builder: Builder) => unknown, ...compress: Transform[]]> = {
  ...Object.fromEntries(Object.entries(samples).map(([name, fill]) => [`${name}.glb`, [fill]])),
  'external.gltf': [samples.crate],
  'draco.glb': [samples.crate, draco()],
  'meshopt.glb': [samples.crate, meshopt({ encoder: MeshoptEncoder })],
  'meshopt-skin.glb': [samples.skin, meshopt({ encoder: MeshoptEncoder })],
  'ktx2.glb': [samples.crate, ktx2({ isUASTC: true, generateMipmap: true, enableDebug: false, imageDecoder })],
  'webp.glb': [samples.crate, textureCompress({ encoder: sharp, targetFormat: 'webp' })],
};

/** The test models, or all of them, and the files that they refer to, by name. */
export async function makeModelFiles(names = Object.keys(recipes)): Promise<Map<string, Buffer>> {
  await MeshoptEncoder.ready;
  const io = new NodeIO().registerExtensions(ALL_EXTENSIONS).registerDependencies({
    'draco3d.encoder': await draco3d.createEncoderModule(),
    'meshopt.encoder': MeshoptEncoder,
  });
  const files = new Map<string, Buffer>();

  for (const name of names) {
    const [fill, ...compress] = recipes[name];
    const builder = createBuilder();
    await fill(builder);
    const document = await builder.document.transform(...compress);
    if (name.endsWith('.glb')) {
      files.set(name, Buffer.from(await io.writeBinary(document)));
      continue;
    }
    const { json, resources } = await io.writeJSON(document, { basename: 'external' });
    files.set(name, Buffer.from(JSON.stringify(json)));
    for (const [uri, bytes] of Object.entries(resources)) files.set(uri, Buffer.from(bytes));
  }
  return files;
}
