import {
  InstancedMesh,
  Line,
  LineSegments,
  Matrix4,
  MeshDepthMaterial,
  MeshPhysicalMaterial,
  Points,
  type BufferGeometry,
  type Object3D,
} from 'three';
import type { Deformer } from '../../api/deformer.ts';
import type { Instancing } from '../instancing/instancing.ts';
import type { Renderable } from '../renderables.ts';
import { bakeGeometry, type Placement } from './bake-geometry.ts';
import { primitivesOf, type Primitive } from './primitives.ts';

/** How many vertices flattening may add by repeating primitives: some 50 MB. */
const maxRepeatedVertices = 2 ** 20;

/** The geometries that have been baked for models at rest, by each model's root. */
export type BakedModels = WeakMap<Object3D, BufferGeometry[]>;

/** A renderable for each primitive of a model, at rest or deformed; or nothing if the model cannot be instanced. */
export function flattenModel(
  root: Object3D,
  instancing: Instancing,
  deformer: Deformer | undefined,
  baked: BakedModels,
): Renderable[] | undefined {
  root.updateMatrixWorld();
  const primitives = primitivesOf(root);
  if (primitives.some(needsItsNode)) return undefined;

  const groups = new Map<string, { source: Primitive; placements: Placement[] }>();
  for (const source of primitives) {
    // Transparent nodes stay apart, to be sorted.
    const key = source.material.transparent
      ? source.uuid
      : `${source.geometry.id} ${source.material.uuid} ${source.type}`;
    if (!groups.has(key)) groups.set(key, { source, placements: [] });
    for (const placement of placementsOf(source, deformer)) groups.get(key)!.placements.push(placement);
  }
  const shown = [...groups.values()].filter(({ placements }) => placements.length > 0);
  let repeated = 0;
  for (const { source, placements } of shown) {
    repeated += source.geometry.getAttribute('position').count * (placements.length - 1);
  }
  if (repeated > maxRepeatedVertices) return undefined;

  const atRest = deformer ? undefined : baked;
  const geometries = atRest?.get(root) ?? shown.map(({ source, placements }) => bakeGeometry(source, placements));
  atRest?.set(root, geometries);

  return shown.map(({ source }, index) => ({
    geometry: geometries[index],
    material: instancing.patch(source.material.clone(), deformer),
    makeCaster: () => instancing.patch(new MeshDepthMaterial(), deformer),
    deformer,
    drawnAs: source instanceof Points ? Points : source instanceof Line ? LineSegments : undefined,
    release() {},
  }));
}

function needsItsNode(primitive: Primitive): boolean {
  const { material } = primitive;
  // three measures a volume's thickness by the matrix of its mesh.
  const hasVolume = material instanceof MeshPhysicalMaterial && material.transmission > 0 && material.thickness > 0;
  return hasVolume || (primitive instanceof InstancedMesh && !!primitive.instanceColor);
}

function placementsOf(node: Primitive, deformer: Deformer | undefined): Placement[] {
  const binding = deformer?.bind(node);
  if (!(node instanceof InstancedMesh)) return [{ node, binding }];
  return Array.from({ length: node.count }, (_, index) => ({
    node,
    instance: new Matrix4().fromArray(node.instanceMatrix.array, index * 16),
    binding,
  }));
}
