import { Document, Logger, NodeIO, type Animation, type Node, type Transform } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { MeshoptEncoder } from 'meshoptimizer';

/** Starts a glTF file with one scene. */
export function createGltf() {
  const document = new Document().setLogger(new Logger(Logger.Verbosity.ERROR));
  const buffer = document.createBuffer();
  const scene = document.createScene();

  const accessor = (type: 'SCALAR' | 'VEC2' | 'VEC3' | 'VEC4' | 'MAT4') =>
    document.createAccessor('', buffer).setType(type);
  const floats = (type: Parameters<typeof accessor>[0], values: ArrayLike<number>) =>
    accessor(type).setArray(new Float32Array(values));

  /** Adds keyframes to a clip, at even steps over `seconds`. */
  function addChannel(
    clip: Animation,
    node: Node,
    path: 'translation' | 'rotation' | 'scale',
    seconds: number,
    values: number[],
  ): void {
    const count = values.length / (path === 'rotation' ? 4 : 3);
    const times = Array.from({ length: count }, (_, at) => (seconds * at) / (count - 1));
    const sampler = document
      .createAnimationSampler()
      .setInput(floats('SCALAR', times))
      .setOutput(floats(path === 'rotation' ? 'VEC4' : 'VEC3', values));
    const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath(path);
    clip.addSampler(sampler).addChannel(channel.setSampler(sampler));
  }

  async function toGlb(...transforms: Transform[]): Promise<Uint8Array> {
    await MeshoptEncoder.ready;
    await document.transform(...transforms);
    const io = new NodeIO().registerExtensions(ALL_EXTENSIONS);
    return io.registerDependencies({ 'meshopt.encoder': MeshoptEncoder }).writeBinary(document);
  }

  return { document, scene, accessor, floats, addChannel, toGlb };
}
