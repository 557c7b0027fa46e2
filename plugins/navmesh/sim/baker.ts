import { Mesh, Model, ModelNode, quat, vec3, type Entity } from 'triptych-engine/shared';
import { defineSimPlugin, geometryTriangles, modelTriangles, type SimPluginContext } from 'triptych-engine/sim';
import { Agent, Obstacle } from '../components.ts';
import { bakeNavMesh, type BakeInput } from './bake/bake.ts';
import type { BakeOptions } from './bake/options.ts';
import { refuse } from './limits.ts';
import { navmesh } from './navmesh.ts';

/** Bakes a navigation mesh in the sim, for a level that is made as the game runs. List it after `navmesh`. */
export const navmeshBaker = defineSimPlugin({
  name: 'navmesh.baker',
  requires: [navmesh],
  needsTriangles: true,
  create: (context) => ({
    api: {
      /**
       * Bakes what these entities and their descendants draw, as they stand now, and makes that the world's mesh. One that
       * is an `Obstacle` or an `Agent` is left out, with its descendants.
       */
      bake(entities: readonly Entity[], options?: BakeOptions): void {
        if (!Array.isArray(entities)) refuse('`bake` takes an array of entities.', 'BAD_ARGUMENT');
        context.world.use(navmesh).setMesh(bakeNavMesh(gatherTriangles(context, entities), options));
      },
    },
  }),
});

function gatherTriangles(context: SimPluginContext, roots: readonly Entity[]): BakeInput {
  const { world, poses } = context;
  const moves = (entity: Entity): boolean => world.has(entity, Obstacle) || world.has(entity, Agent);
  const entities = new Set<Entity>();
  for (const root of roots) {
    if (!world.isAlive(root)) refuse(`Entity ${root}, which was given to \`bake\`, does not exist.`, 'DEAD_ENTITY');
    for (let entity = root; entity; entity = poses.nextUnder(root, entity)) {
      if (!moves(entity) && (entity === root || entities.has(poses.parents[entity]))) entities.add(entity);
    }
  }

  const [positions, indices]: number[][] = [[], []];
  const [pose, point] = [new Float64Array(10), vec3.create()];
  for (const entity of entities) {
    const part = trianglesOf(context, entity);
    if (!part) continue;
    poses.read([entity], pose);
    const [x, y, z, qx, qy, qz, qw, sx, sy, sz] = pose;
    const rotation = quat.normalize(quat.create(), { x: qx, y: qy, z: qz, w: qw });
    const corners = Array.from(part.indices, (index) => index + positions.length / 3);
    for (const corner of sx * sy * sz < 0 ? corners.reverse() : corners) indices.push(corner);
    for (let at = 0; at < part.positions.length; at += 3) {
      vec3.set(point, part.positions[at] * sx, part.positions[at + 1] * sy, part.positions[at + 2] * sz);
      vec3.rotate(point, point, rotation);
      positions.push(point.x + x, point.y + y, point.z + z);
    }
  }
  return { positions, indices };
}

function trianglesOf({ world, poses, model, manifest }: SimPluginContext, entity: Entity): BakeInput | undefined {
  if (world.has(entity, Model)) {
    // The root of a spawned model leaves the drawing to its nodes.
    let under = poses.nextUnder(entity, entity);
    while (under && !world.has(under, ModelNode)) under = poses.nextUnder(entity, under);
    return under ? undefined : modelTriangles(model(world.get(entity, Model).name));
  }
  if (world.has(entity, Mesh)) return geometryTriangles(manifest.geometries[world.get(entity, Mesh).geometry]);
  const node = world.has(entity, ModelNode) ? world.get(entity, ModelNode) : undefined;
  return node?.mesh ? modelTriangles(model(node.model), node.mesh) : undefined;
}
