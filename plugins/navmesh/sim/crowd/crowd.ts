import { Transform, type Entity } from 'triptych-engine/shared';
import type { SimPluginContext } from 'triptych-engine/sim';
import { Agent, NavSettings } from '../../components.ts';
import { maxAmount, refuse } from '../limits.ts';
import { Place } from '../mesh/baked-mesh.ts';
import { findNearest, findWayOut, relocate, snapDistance } from '../mesh/locate.ts';
import type { Surface } from '../mesh/surface.ts';
import { walk } from '../mesh/walk.ts';
import { isSame, type Pathfinder } from '../paths/pathfinder.ts';
import { AgentPoses } from './agent-poses.ts';
import { Avoidance, Walker } from './avoidance.ts';
import { Goals } from './goals.ts';
import { passCorners, Planner, startCrossing, writeRoute } from './planner.ts';
import { Corner, Crossing, Flag, Route, Routes } from './routes.ts';
import { Status, Steering, type AgentColumns } from './steering.ts';

/** A route that is only stale is renewed on one tick in this many, when all with its goal can share the search. */
const renewEvery = 4;
/** How many walls an agent slides along in a tick. */
const maxSlides = 3;

/** Moves a world's agents. In a tick each finds its place and its route, then all avoid each other, and then they walk. */
export class Crowd {
  readonly routes = new Routes();
  readonly planner = new Planner();
  /** The layout that the routes' polygons belong to. */
  pathfinder: Pathfinder | undefined;
  /** The first agent to have its turn in the next tick: the first that had to wait in this one. */
  firstInTurn: Entity = 0;

  readonly #context: SimPluginContext;
  readonly #agents: AgentColumns;
  readonly #goals: Goals;
  readonly #steering: Steering;
  readonly #avoidance = new Avoidance();
  #poses!: AgentPoses;
  #surface!: Surface;
  /** By walker: its entity. */
  readonly #walkers: Entity[] = [];
  readonly #crossers: Entity[] = [];
  #firstWaiting: Entity = 0;
  #isRenewing = false;
  readonly #place = new Place();
  readonly #to = new Place();
  readonly #goal = new Place();
  readonly #point = new Place();

  constructor(context: SimPluginContext) {
    this.#context = context;
    this.#agents = context.table(Agent).columns;
    this.#goals = new Goals(context);
    this.#steering = new Steering(this.#agents);
    // Whatever had this index before has left a row behind.
    context.observe(Agent, { add: (entity) => this.routes.clear(entity) });
  }

  step(pathfinder: Pathfinder | undefined, delta: number): void {
    const { world } = this.#context;
    const agents = world.query(Agent, Transform);
    this.routes.reserve(agents.at(-1) ?? 0);
    this.planner.count = 0;
    if (pathfinder !== this.pathfinder) this.#changeLayout(pathfinder!);
    if (agents.length === 0 || delta === 0) return;
    if (!pathfinder) return agents.forEach((agent) => this.#leaveOffMesh(agent));

    const { searchesPerTick } = world.resource(NavSettings);
    if (!(searchesPerTick >= 1)) refuse(`NavSettings.searchesPerTick must be 1 or more, not ${searchesPerTick}.`);
    const avoidance = this.#avoidance;
    this.#poses ??= new AgentPoses(this.#context);
    this.#surface = pathfinder.surface;
    this.#isRenewing = world.time.tick % renewEvery === 0;
    this.#firstWaiting = this.#crossers.length = 0;
    this.#steering.delta = avoidance.delta = delta;
    avoidance.height = pathfinder.surface.mesh.data.height * 0.75;
    avoidance.reset(agents.length);
    this.planner.startTick(pathfinder, searchesPerTick);
    this.#goals.forget();

    let first = 0;
    while (first < agents.length && agents[first] < this.firstInTurn) first++;
    for (let i = 0; i < agents.length; i++) this.#prepare(agents[(first + i) % agents.length]);
    this.firstInTurn = this.#firstWaiting;
    avoidance.solve();
    for (let walker = 0; walker < avoidance.count; walker++) this.#move(walker);
    for (let i = 0; i < this.#crossers.length; i++) this.#cross(this.#crossers[i]);
  }

  /** Carries the agents over to the polygons of another layout. */
  #changeLayout(pathfinder: Pathfinder): void {
    const before = this.pathfinder;
    const isSameMesh = before !== undefined && isSame(before.layout.bytes, pathfinder.layout.bytes);
    const { rows } = this.routes;
    this.pathfinder = pathfinder;
    // Whether an equal layout is the same object depends on what has been kept, so that must make no difference.
    if (isSameMesh && before.matches(pathfinder.layout.boxes, pathfinder.layout.links)) return;
    for (const agent of this.#context.world.query(Agent)) {
      const row = agent * Route.length;
      // One on a link is in no polygon, and looks for its place when it lands.
      if (rows[row + Route.flags] & Flag.crossing) continue;
      const place = this.#readPlace(row);
      if (
        isSameMesh &&
        place.polygon >= 0 &&
        relocate(pathfinder.surface, place, before.surface.sources[place.polygon])
      ) {
        rows[row + Route.polygon] = place.polygon + 1;
        rows[row + Route.flags] = (rows[row + Route.flags] | Flag.waiting) & ~Flag.done;
        if (place.x !== rows[row + Route.x] || place.z !== rows[row + Route.z]) this.#evict(agent, place);
      } else this.routes.clear(agent);
    }
  }

  /** Moves an agent out of an obstacle, unless the game has just moved it elsewhere. */
  #evict(agent: Entity, place: Place): void {
    this.#poses ??= new AgentPoses(this.#context);
    if (this.#wasMoved(agent)) return this.routes.clear(agent);
    this.#poses.maxTurn = 0;
    this.#writePlace(agent, place);
  }

  /** Finds an agent's place and route, and lists it: as a walker with the velocity that it wants, or as on a link. */
  #prepare(agent: Entity): void {
    const { rows } = this.routes;
    const agents = this.#agents;
    const row = agent * Route.length;
    if (this.#wasMoved(agent) || !(rows[row + Route.flags] & Flag.located)) this.#locate(agent);
    if (rows[row + Route.flags] & Flag.crossing) return void this.#crossers.push(agent);
    if (rows[row + Route.polygon] === 0) return this.#leaveOffMesh(agent);
    const speed = agents.speed[agent];
    const radius = agents.radius[agent];
    const least = Math.min(
      speed,
      radius,
      agents.acceleration[agent],
      agents.turnSpeed[agent],
      agents.stopDistance[agent],
    );
    if (!(least >= 0 && speed + radius <= 2 * maxAmount)) this.#refuseValues(agent);

    const steering = this.#steering;
    const goal = this.#goal;
    const hasGoal = this.#goals.read(agent, goal);
    if (hasGoal) this.#plan(agent);
    else rows[row + Route.cornerCount] = 0;
    if (rows[row + Route.flags] & Flag.crossing) return void this.#crossers.push(agent);
    if (rows[row + Route.cornerCount] > 0) steering.follow(agent, rows, goal, this.#surface.mesh.data);
    else if (hasGoal && !(rows[row + Route.flags] & Flag.waiting)) steering.stand(agent, Status.unreachable);
    else steering.stand(agent, hasGoal && !agents.stopped[agent] ? Status.moving : Status.idle);

    // Only speeding up and turning take time. An agent can stop at once, as it must for another.
    let walkX = steering.wishX - rows[row + Route.walkX];
    let walkZ = steering.wishZ - rows[row + Route.walkZ];
    const isStanding = steering.wishX === 0 && steering.wishZ === 0;
    const change = Math.sqrt(walkX * walkX + walkZ * walkZ);
    const most = agents.acceleration[agent] * steering.delta;
    const share = isStanding || change <= most ? 0 : 1 - most / change;
    walkX = steering.wishX - walkX * share;
    walkZ = steering.wishZ - walkZ * share;

    const walker = this.#avoidance.count++;
    const at = walker * Walker.length;
    const walkers = this.#avoidance.rows;
    this.#walkers[walker] = agent;
    walkers[at + Walker.headingX] = steering.faceX;
    walkers[at + Walker.headingZ] = steering.faceZ;
    walkers[at + Walker.x] = rows[row + Route.x];
    walkers[at + Walker.y] = rows[row + Route.y];
    walkers[at + Walker.z] = rows[row + Route.z];
    walkers[at + Walker.radius] = radius;
    walkers[at + Walker.lastX] = rows[row + Route.walkX];
    walkers[at + Walker.lastZ] = rows[row + Route.walkZ];
    walkers[at + Walker.walkX] = walkX;
    walkers[at + Walker.walkZ] = walkZ;
    walkers[at + Walker.distance] = agents.distance[agent];
    // One number stands for the goal. With an irrational factor, no two points of a grid share one.
    walkers[at + Walker.goal] = hasGoal ? goal.x + goal.z * Math.PI : Infinity;
    walkers[at + Walker.isFixed] = agents.stopped[agent];
  }

  /** Whether an agent is not where the plugin left it. It puts the agent's position in `#point`. */
  #wasMoved(agent: Entity): boolean {
    const { rows } = this.routes;
    const point = this.#point;
    const row = agent * Route.length;
    this.#poses.read(agent, point);
    const off =
      Math.abs(point.x - rows[row + Route.x]) +
      Math.abs(point.y - rows[row + Route.y]) +
      Math.abs(point.z - rows[row + Route.z]);
    // A pose that is written through a parent does not read back exactly.
    return !(off <= (this.#context.poses.parents[agent] ? 1e-3 : 0));
  }

  /** Puts an agent on the mesh near `#point`: one that is new, that the game has moved, or that has crossed a link. */
  #locate(agent: Entity): void {
    const { rows } = this.routes;
    const row = agent * Route.length;
    const point = this.#point;
    const place = this.#place;
    const isNumber = Math.abs(point.x) + Math.abs(point.y) + Math.abs(point.z) <= maxAmount;
    const surface = this.#surface;
    const isOnMesh =
      isNumber && (findNearest(surface, point, snapDistance(surface), place) || findWayOut(surface, point, place));
    const movedX = point.x - rows[row + Route.x];
    const movedZ = point.z - rows[row + Route.z];
    const isNudge = isOnMesh && rows[row + Route.polygon] > 0 && movedX * movedX + movedZ * movedZ < 1;
    if (!isNudge) this.routes.clear(agent);
    rows[row + Route.flags] |= Flag.located | Flag.waiting;
    rows[row + Route.polygon] = isOnMesh ? place.polygon + 1 : 0;
    rows[row + Route.x] = isOnMesh ? place.x : isNumber ? point.x : Infinity;
    rows[row + Route.y] = isOnMesh ? place.y : isNumber ? point.y : Infinity;
    rows[row + Route.z] = isOnMesh ? place.z : isNumber ? point.z : Infinity;
    this.#agents.link[agent] = 0;
  }

  /** Renews the agent's route to `#goal`, if it needs that and its turn has come. */
  #plan(agent: Entity): void {
    const { rows } = this.routes;
    const goal = this.#goal;
    const row = agent * Route.length;
    let flags = rows[row + Route.flags];
    const movedX = goal.x - rows[row + Route.goalX];
    const movedY = goal.y - rows[row + Route.goalY];
    const movedZ = goal.z - rows[row + Route.goalZ];
    const moved = Math.sqrt(movedX * movedX + movedY * movedY + movedZ * movedZ);
    const distance = this.#agents.distance[agent];
    // The old route leads the wrong way once the goal has moved far, so the agent stands until it has a new one.
    if (moved > 1 + distance / 4) rows[row + Route.cornerCount] = 0;
    // One that has arrived must know at once whether it still has.
    if (moved > distance / 50) flags = flags & Flag.done ? (flags & ~Flag.done) | Flag.waiting : flags | Flag.stale;

    passCorners(rows, row);
    const count = rows[row + Route.cornerCount];
    const isAtLink = count === 1 && flags & Flag.endsAtLink && this.#isAtCorner(agent);
    const runsOut = count <= (flags & (Flag.endsAtGoal | Flag.endsAtLink) ? 0 : 1);
    if (runsOut || isAtLink || (this.#isRenewing && flags & Flag.stale)) flags |= Flag.waiting;
    rows[row + Route.flags] = flags;
    if (!(flags & Flag.waiting)) return;

    const place = this.#readPlace(row);
    const map = this.planner.request(place, goal);
    if (!map) return void (this.#firstWaiting ||= agent);
    let node = writeRoute(rows, row, map, place, goal);
    const written = rows[row + Route.cornerCount];
    passCorners(rows, row);
    if (!(rows[row + Route.flags] & Flag.endsAtLink) || rows[row + Route.cornerCount] > 1) return;
    if (this.#agents.stopped[agent] || !this.#isAtCorner(agent)) return;
    for (let passed = 1; passed < written; passed++) node = map.parents[node];
    this.#agents.link[agent] = this.#context.world.ref(startCrossing(rows, row, map, place, node));
  }

  #isAtCorner(agent: Entity): boolean {
    const { rows } = this.routes;
    const row = agent * Route.length;
    const dx = rows[row + Route.corners + Corner.x] - rows[row + Route.x];
    const dz = rows[row + Route.corners + Corner.z] - rows[row + Route.z];
    return Math.sqrt(dx * dx + dz * dz) <= this.#agents.radius[agent] * 1.5 + 0.05;
  }

  /** Moves a walker over the mesh, as far as avoidance and walls allow. */
  #move(walker: number): void {
    const { rows } = this.routes;
    const { rows: walkers, delta } = this.#avoidance;
    const agent = this.#walkers[walker];
    const row = agent * Route.length;
    const at = walker * Walker.length;
    const place = this.#readPlace(row);
    const to = this.#to;
    const walkX = walkers[at + Walker.walkX];
    const walkZ = walkers[at + Walker.walkZ];
    to.x = place.x + walkX * delta + walkers[at + Walker.pushX];
    to.z = place.z + walkZ * delta + walkers[at + Walker.pushZ];
    const metWall = (to.x !== place.x || to.z !== place.z) && walk(this.#surface, place, to, maxSlides);
    if (metWall || walkers[at + Walker.isDeflected]) rows[row + Route.flags] |= Flag.stale;
    rows[row + Route.polygon] = place.polygon + 1;
    // A wall takes away what it has kept the agent from walking.
    const speed = this.#agents.speed[agent];
    const along = walkX * (place.x - rows[row + Route.x]) + walkZ * (place.z - rows[row + Route.z]);
    const kept = metWall ? Math.max(0, Math.min(1, along / ((walkX * walkX + walkZ * walkZ) * delta || 1))) : 1;
    rows[row + Route.walkX] = walkX * kept;
    rows[row + Route.walkZ] = walkZ * kept;
    // It leans toward its way as it slows, so that one in a queue does not turn with each small step.
    this.#poses.faceX = walkX + walkers[at + Walker.headingX] * speed;
    this.#poses.faceZ = walkZ + walkers[at + Walker.headingZ] * speed;
    this.#finishMove(agent, place);
  }

  /** Moves an agent along its link. It heeds no other agent on the way, and finishes even if the link goes. */
  #cross(agent: Entity): void {
    const { rows } = this.routes;
    const agents = this.#agents;
    const row = agent * Route.length;
    const dx = rows[row + Crossing.to] - rows[row + Crossing.from];
    const dy = rows[row + Crossing.to + 1] - rows[row + Crossing.from + 1];
    const dz = rows[row + Crossing.to + 2] - rows[row + Crossing.from + 2];
    const length = Math.sqrt(dx * dx + dy * dy + dz * dz) || 1e-6;
    if (!(agents.speed[agent] >= 0)) this.#refuseValues(agent);
    const step = agents.stopped[agent] ? 0 : agents.speed[agent] * this.#avoidance.delta;
    const share = (rows[row + Crossing.share] = Math.min(1, rows[row + Crossing.share] + step / length));
    const place = this.#place;
    place.x = rows[row + Crossing.from] + dx * share;
    place.y = rows[row + Crossing.from + 1] + dy * share + rows[row + Crossing.arc] * 4 * share * (1 - share);
    place.z = rows[row + Crossing.from + 2] + dz * share;
    rows[row + Route.polygon] = 0;
    if (agents.status[agent] !== Status.unreachable) agents.status[agent] = step > 0 ? Status.moving : Status.idle;
    agents.distance[agent] = rows[row + Route.rest] + length * (1 - share);
    this.#poses.faceX = dx;
    this.#poses.faceZ = dz;
    this.#finishMove(agent, place);
    if (share < 1) return;
    // It lands at the speed that it crossed at.
    this.#point.copy(place);
    this.#locate(agent);
    rows[row + Route.walkX] = agents.velocity[agent * 3];
    rows[row + Route.walkZ] = agents.velocity[agent * 3 + 2];
    this.#poses.maxTurn = 0;
    this.#writePlace(agent, this.#readPlace(row));
  }

  #finishMove(agent: Entity, place: Place): void {
    const { rows } = this.routes;
    const { delta } = this.#avoidance;
    const { velocity, turnSpeed } = this.#agents;
    const row = agent * Route.length;
    velocity[agent * 3] = (place.x - rows[row + Route.x]) / delta;
    velocity[agent * 3 + 1] = (Math.fround(place.y) - rows[row + Route.y]) / delta;
    velocity[agent * 3 + 2] = (place.z - rows[row + Route.z]) / delta;
    this.#poses.maxTurn = turnSpeed[agent] * delta;
    this.#writePlace(agent, place);
  }

  #readPlace(row: number): Place {
    const { rows } = this.routes;
    const place = this.#place;
    place.polygon = (rows[row + Route.polygon] - 1) | 0;
    place.x = rows[row + Route.x];
    place.y = rows[row + Route.y];
    place.z = rows[row + Route.z];
    return place;
  }

  #writePlace(agent: Entity, place: Place): void {
    const { rows } = this.routes;
    const row = agent * Route.length;
    rows[row + Route.x] = place.x;
    rows[row + Route.y] = place.y;
    rows[row + Route.z] = place.z;
    this.#poses.write(agent, place);
  }

  #leaveOffMesh(agent: Entity): void {
    const { status, velocity, distance } = this.#agents;
    status[agent] = Status.offMesh;
    distance[agent] = velocity[agent * 3] = velocity[agent * 3 + 1] = velocity[agent * 3 + 2] = 0;
  }

  /** Setters refuse these values, but a System can write them straight to a column. */
  #refuseValues(agent: Entity): never {
    const fields = 'speed, acceleration, turnSpeed, radius and stopDistance';
    return refuse(`The Agent of entity ${agent} needs numbers from 0 up for its ${fields}.`);
  }
}
