import { Matrix4, Object3D } from 'three';
import type { GLTF, GLTFLoaderPlugin, GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import type { GltfContents } from '../../../shared/assets/gltf-contents.ts';

/** A node with any other key is left to three, which also marks a skin's joints with a key of its own. */
const staticKeys = new Set(['name', 'extras', 'children', 'mesh', 'matrix', 'translation', 'rotation', 'scale']);

export interface DeferredNodes {
  plugin: (parser: GLTFParser) => GLTFLoaderPlugin;
  /** The meshes that the deferred nodes show, by their index in the file. They may be in no scene. */
  meshes: ReadonlyMap<number, Object3D>;
  /** The file as three would have loaded it. The deferred nodes are built when its scene is first read. */
  complete(file: GLTF): GLTF;
}

/**
 * Has three's loader put an empty placeholder in the place of each static subtree of a file. Building the nodes is most
 * of the time that a large level takes to load, and `spawnModel` draws only their meshes.
 */
export function createDeferredNodes(): DeferredNodes {
  const meshes = new Map<number, Object3D>();
  const builders = new Map<Object3D, () => Object3D>();

  function plugin(parser: GLTFParser): GLTFLoaderPlugin {
    const contents = parser.json as GltfContents;
    const isStatic = findStaticSubtrees(contents);
    const requested = new Set<number>();

    /** Takes names now, in three's order, since a name that is already taken gets a number. */
    function prepare(index: number, loads: Promise<unknown>[]): () => Object3D {
      const { name, mesh, children = [] } = contents.nodes![index];
      const uniqueName = name ? parser.createUniqueName(name) : '';
      if (mesh !== undefined && !requested.has(mesh)) {
        requested.add(mesh);
        loads.push(parser.getDependency('mesh', mesh).then((made: Object3D) => meshes.set(mesh, made)));
      }
      const buildChildren = children.map((child) => prepare(child, loads));
      return () => {
        const node = buildNode(parser, index, mesh === undefined ? undefined : meshes.get(mesh));
        node.name = uniqueName;
        for (const build of buildChildren) node.add(build());
        return node;
      };
    }

    return {
      name: 'triptych_deferred_nodes',
      loadNode(index) {
        if (!isStatic(index)) return null;
        const placeholder = new Object3D();
        // Each placeholder waits for the meshes that it was the first to need, so the scene waits for them all.
        const loads: Promise<unknown>[] = [];
        builders.set(placeholder, prepare(index, loads));
        return Promise.all(loads).then(() => placeholder);
      },
    };
  }

  function buildAll({ scene }: GLTF): void {
    if (builders.size === 0) return;
    for (const parent of new Set(Array.from(builders.keys(), (placeholder) => placeholder.parent!))) {
      parent.children = parent.children.map((child) => Object.assign(builders.get(child)?.() ?? child, { parent }));
    }
    builders.clear();
    scene.updateMatrixWorld();
  }

  return {
    plugin,
    meshes,
    complete: (file) => ({
      ...file,
      get scene() {
        buildAll(file);
        return file.scene;
      },
      get scenes() {
        buildAll(file);
        return file.scenes;
      },
    }),
  };
}

/** Gives a test of whether a node and all under it have only names, fixed poses and rigid meshes. */
function findStaticSubtrees({ scenes = [], nodes = [], meshes = [], animations = [] }: GltfContents) {
  // three copies a node that two scenes share, and moves the first child of one that has a `pivot`.
  const needsEveryNode = scenes.length > 1 || nodes.some(({ extras }) => Object(extras).pivot !== undefined);
  const animated = new Set(animations.flatMap(({ channels }) => channels.map(({ target }) => target?.node)));
  const known = new Map<number, boolean>();

  function isStatic(index: number): boolean {
    if (needsEveryNode || animated.has(index)) return false;
    if (!known.has(index)) {
      const { name, mesh, children = [] } = nodes[index];
      // three names a node that has no name after its mesh.
      const isRigid = mesh === undefined || (!!name && meshes[mesh].primitives.every(({ targets }) => !targets));
      const hasStaticKeys = Object.keys(nodes[index]).every((key) => staticKeys.has(key));
      known.set(index, isRigid && hasStaticKeys && children.every(isStatic));
    }
    return known.get(index)!;
  }
  return isStatic;
}

/** A static node as three's loader makes it, but for its name and children. */
function buildNode({ json, associations }: GLTFParser, index: number, mesh: Object3D | undefined): Object3D {
  const { name, extras, matrix, translation, rotation, scale, mesh: meshIndex } = (json as GltfContents).nodes![index];
  const node = mesh?.clone() ?? new Object3D();
  const primitives = mesh && node.children.length === 0 ? [node] : node.children;
  if (mesh) associations.set(node, { meshes: meshIndex });
  primitives.forEach((primitive, at) => associations.set(primitive, { meshes: meshIndex, primitives: at }));
  associations.set(node, { ...associations.get(node), nodes: index });

  if (name) node.userData.name = name;
  if (typeof extras === 'object') Object.assign(node.userData, extras);
  if (matrix) node.applyMatrix4(new Matrix4().fromArray(matrix));
  else {
    if (translation) node.position.fromArray(translation);
    if (rotation) node.quaternion.fromArray(rotation);
    if (scale) node.scale.fromArray(scale);
  }
  return node;
}
