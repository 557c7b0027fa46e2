import type { Vec3 } from 'triptych-engine/shared';
import { BakedMesh, Place } from '../mesh/baked-mesh.ts';
import { decodeMesh } from '../mesh/format.ts';
import { findNearest } from '../mesh/locate.ts';
import { Surface } from '../mesh/surface.ts';
import { Graph } from './graph.ts';
import { PathMap } from './path-map.ts';

/** All that decides where agents can walk. */
export interface Layout {
  bytes: Uint8Array;
  /** In the form of `Box`. */
  boxes: Float32Array;
  /** In the form of `Link`. */
  links: Float32Array;
}

const maxKeptMaps = 16;
const maxKeptPathfinders = 4;

/**
 * Answers questions about one layout. Its answers depend on nothing else, so all worlds share the pathfinders that were
 * used last, and a world that is restored or rewound finds its own ready.
 */
export class Pathfinder {
  static readonly #recent: Pathfinder[] = [];

  readonly layout: Layout;
  readonly surface: Surface;
  readonly graph: Graph;
  /** The one that was used last comes first. */
  readonly #maps: PathMap[] = [];
  readonly #end = new Place();

  /**
   * @param layout It is copied if it is kept.
   * @param label What to call the bytes in an error.
   */
  static of(layout: Layout, label = 'The mesh'): Pathfinder {
    const recent = Pathfinder.#recent;
    const alike = recent.filter((other) => isSame(other.layout.bytes, layout.bytes));
    const found = alike.find((other) => other.matches(layout.boxes, layout.links));
    const bytes = alike[0]?.layout.bytes ?? new Uint8Array(layout.bytes);
    const mesh = alike[0]?.surface.mesh ?? new BakedMesh(decodeMesh(bytes as Uint8Array<ArrayBuffer>, label));
    const result = found ?? new Pathfinder(mesh, { bytes, boxes: layout.boxes.slice(), links: layout.links.slice() });
    recent.splice(found ? recent.indexOf(found) : maxKeptPathfinders - 1, 1);
    recent.unshift(result);
    return result;
  }

  private constructor(mesh: BakedMesh, layout: Layout) {
    this.layout = layout;
    this.surface = new Surface(mesh, layout.boxes);
    this.graph = new Graph(this.surface, layout.links);
  }

  matches(boxes: Float32Array, links: Float32Array): boolean {
    return isSame(this.layout.boxes, boxes) && isSame(this.layout.links, links);
  }

  /** The paths from an island to a goal, or to the nearest place that can be reached. Valid until the next call. */
  mapTo(goal: Readonly<Vec3>, island: number): PathMap {
    const maps = this.#maps;
    const end = this.#end;
    findNearest(this.surface, goal, Infinity, end, this.graph.reachableFrom(island));
    let at = 0;
    while (at < maps.length && !isSamePlace(maps[at].goal, end)) at++;
    if (at === maps.length) {
      if (at < maxKeptMaps) maps.push(new PathMap(this.graph));
      at = maps.length - 1;
      maps[at].reset(end);
    }
    const map = maps[at];
    for (; at > 0; at--) maps[at] = maps[at - 1];
    return (maps[0] = map);
  }
}

const isSamePlace = (a: Place, b: Place): boolean => a.polygon === b.polygon && a.x === b.x && a.z === b.z;

export function isSame(a: Uint8Array | Float32Array, b: Uint8Array | Float32Array): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
