import { Model, ModelNode, type Entity } from 'triptych-engine/shared';
import { geometryTriangles, modelTriangles, type Table } from 'triptych-engine/sim';
import { isAmount, refuse } from './limits.ts';
import type { PhysicsState } from './state.ts';

/** A whole model, or one of its meshes. */
export interface ModelSource {
  model: string;
  mesh?: string;
}

/** The triangles of something that is drawn, checked for use as a collider. */
export interface Surface {
  /** What it is, for errors and as a key. */
  label: string;
  /** Its name in the manifest, unless it is a model's. */
  geometry?: string;
  positions: number[] | Float32Array;
  indices: number[] | Uint32Array;
  /** The radius of a ball around the origin that holds it. */
  reach: number;
}

/** Makes each surface of a world once. Each method throws if it has no triangle, or has numbers that are of no use. */
export class Surfaces {
  readonly geometryOf: (entity: Entity) => string;
  readonly #state: PhysicsState;
  readonly #models: Table<typeof Model.spec.schema>;
  readonly #modelOf: (entity: Entity) => string;
  readonly #fileOf: (node: Entity) => string;
  readonly #meshOf: (node: Entity) => string;
  readonly #nodes: Table<typeof ModelNode.spec.schema>;
  readonly #ofGeometries = new Map<string, Surface>();
  readonly #ofModels = new Map<string, Map<string | undefined, Surface>>();

  constructor(state: PhysicsState) {
    this.#state = state;
    this.#models = state.context.table(Model);
    this.#nodes = state.context.table(ModelNode);
    this.geometryOf = state.tables.meshes.textOf('geometry');
    this.#modelOf = this.#models.textOf('name');
    this.#fileOf = this.#nodes.textOf('model');
    this.#meshOf = this.#nodes.textOf('mesh');
  }

  /** Of what an entity draws: its `Model`, or else its `Mesh`, or else its node's mesh. */
  of(entity: Entity): Surface {
    if (this.#models.has(entity)) return this.ofModel(this.#modelOf(entity));
    if (this.#state.tables.meshes.has(entity)) return this.ofGeometry(this.geometryOf(entity));
    if (this.#nodes.has(entity) && this.#meshOf(entity))
      return this.ofModel(this.#fileOf(entity), this.#meshOf(entity));
    return refuse(
      `Entity ${entity} has a Collider that is made from what it draws, but has no Mesh or Model.`,
      'MISSING_COMPONENT',
    );
  }

  /** The model that `of` would take an entity's surface from, if any. It does not throw. */
  sourceOf(entity: Entity): ModelSource | undefined {
    if (this.#models.has(entity)) return { model: this.#modelOf(entity) };
    const mesh = !this.#state.tables.meshes.has(entity) && this.#nodes.has(entity) && this.#meshOf(entity);
    return mesh ? { model: this.#fileOf(entity), mesh } : undefined;
  }

  ofGeometry(geometry: string): Surface {
    if (!this.#ofGeometries.has(geometry)) {
      const { positions, indices } = geometryTriangles(this.#state.context.manifest.geometries[geometry]);
      this.#ofGeometries.set(geometry, { geometry, ...check(`Geometry "${geometry}"`, positions, indices) });
    }
    return this.#ofGeometries.get(geometry)!;
  }

  ofModel(model: string, mesh?: string): Surface {
    if (!this.#ofModels.has(model)) this.#ofModels.set(model, new Map());
    const byMesh = this.#ofModels.get(model)!;
    if (!byMesh.has(mesh)) {
      const { positions, indices } = modelTriangles(this.#state.context.model(model), mesh);
      const label = mesh === undefined ? `Model "${model}"` : `Mesh "${mesh}" of model "${model}"`;
      byMesh.set(mesh, check(label, positions, indices));
    }
    return byMesh.get(mesh)!;
  }
}

function check(label: string, positions: Surface['positions'], indices: Surface['indices']): Surface {
  const isVertex = (index: number): boolean => Number.isInteger(index) && index >= 0 && index < positions.length / 3;
  if (indices.length === 0 || indices.length % 3 !== 0 || !indices.every(isVertex) || !positions.every(isAmount)) {
    refuse(`${label} cannot be a collider. It needs one or more whole triangles, of finite numbers.`);
  }
  let farthest = 0;
  for (const value of positions) farthest = Math.max(farthest, Math.abs(value));
  return { label, positions, indices, reach: Math.sqrt(3) * farthest };
}
