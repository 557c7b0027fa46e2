import { vec3, type GeometrySpec, type MaterialSpec, type Vec3 } from 'triptych-engine/shared';
import type { Instances, SimPluginContext } from 'triptych-engine/sim';
import { Agent, NavMeshDebug } from '../components.ts';
import type { Crowd } from './crowd/crowd.ts';
import { Corner, Route } from './crowd/routes.ts';
import type { WorldLayout } from './layout.ts';
import { Place } from './mesh/baked-mesh.ts';
import type { Pathfinder } from './paths/pathfinder.ts';

const look = { geometry: 'navmesh.line', material: 'navmesh.wire' };
const colors = { wall: 0x30e0ff, portal: 0x186078, closed: 0xff4040, link: 0xffe040, route: 0x60ff60 };
/** How far over the floor the lines are drawn. */
const lift = 0.06;

/** The line is a triangle with no width, from the origin to (1, 1, 1). */
export const wireLooks: { geometries: Record<string, GeometrySpec>; materials: Record<string, MaterialSpec> } = {
  geometries: { [look.geometry]: { type: 'triangles', positions: [0, 0, 0, 1, 1, 1, 1, 1, 1] } },
  materials: { [look.material]: { type: 'unlit', wireframe: true, fog: false } },
};

/** Makes the `publish` that draws what `NavMeshDebug` asks for. */
export function createWires({ world, instances }: SimPluginContext, layout: WorldLayout, crowd: Crowd): () => void {
  const pose = new Float32Array([0, 0, 0, 0, 0, 0, 1, 1, 1, 1]);
  const [from, to] = [new Place(), new Place()];
  let lines: Instances | undefined;

  function draw(a: Vec3, b: Vec3, color: number): void {
    pose[0] = a.x;
    pose[1] = a.y + lift;
    pose[2] = a.z;
    pose[7] = b.x - a.x;
    pose[8] = b.y - a.y;
    pose[9] = b.z - a.z;
    (lines ??= instances(look)).add(0, pose, color, false);
  }

  function drawMesh({ surface, graph }: Pathfinder): void {
    const { mesh, x, z, polygonOf, nextEdges, neighbours, islands, sources } = surface;
    for (let edge = 0; edge < surface.edgeCount; edge++) {
      const polygon = polygonOf[edge];
      if (neighbours[edge] > polygon) continue;
      mesh.setHeight(vec3.set(from, x[edge], 0, z[edge]) as Place, sources[polygon]);
      mesh.setHeight(vec3.set(to, x[nextEdges[edge]], 0, z[nextEdges[edge]]) as Place, sources[polygon]);
      const isClosed = islands[polygon] < 0 || islands[neighbours[edge]] < 0;
      draw(from, to, isClosed ? colors.closed : neighbours[edge] < 0 ? colors.wall : colors.portal);
    }
    const { linkEnds } = graph;
    for (let end = 0; end < linkEnds.length; end += 2) draw(linkEnds[end].place, linkEnds[end + 1].place, colors.link);
  }

  /** A route's corners have no heights, so it is drawn level with its agent. */
  function drawRoute(row: number): void {
    const { rows } = crowd.routes;
    vec3.set(to, rows[row + Route.x], rows[row + Route.y], rows[row + Route.z]);
    for (let i = 0; i < rows[row + Route.cornerCount]; i++) {
      const at = row + Route.corners + i * Corner.length;
      draw(from.copy(to), vec3.set(to, rows[at + Corner.x], to.y, rows[at + Corner.z]), colors.route);
    }
  }

  return () => {
    const { mesh, routes } = world.resource(NavMeshDebug);
    const pathfinder = mesh && layout.current();
    if (pathfinder) drawMesh(pathfinder);
    if (routes) for (const agent of world.query(Agent)) drawRoute(agent * Route.length);
  };
}
