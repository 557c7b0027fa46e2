import { vec3, type Entity, type Vec3 } from 'triptych-engine/shared';
import type { SimPluginContext } from 'triptych-engine/sim';
import { Agent } from '../../components.ts';
import { maxAmount } from '../limits.ts';

/** Says where each agent is going. Agents that follow one entity, one after another, look it up once. */
export class Goals {
  readonly #world: SimPluginContext['world'];
  readonly #agents;
  readonly #targetPosition = vec3.create();
  /** The ref that was looked up last. */
  readonly #target = new Float64Array(1);
  #isTargetAlive = false;

  constructor({ world, table }: SimPluginContext) {
    this.#world = world;
    this.#agents = table(Agent).columns;
  }

  /** Call it when entities may have moved. */
  forget(): void {
    this.#target[0] = 0;
  }

  /** Returns false if the agent has no goal. */
  read(agent: Entity, out: Vec3): boolean {
    const { target, goal } = this.#agents;
    if (target[agent] !== 0 && target[agent] !== this.#target[0]) {
      const entity = this.#world.resolve((this.#target[0] = target[agent]));
      this.#isTargetAlive = entity !== undefined;
      if (entity !== undefined) this.#world.worldPosition(entity, this.#targetPosition);
    }
    const follows = target[agent] !== 0 && this.#isTargetAlive;
    out.x = follows ? Math.fround(this.#targetPosition.x) : goal[agent * 3];
    out.y = follows ? Math.fround(this.#targetPosition.y) : goal[agent * 3 + 1];
    out.z = follows ? Math.fround(this.#targetPosition.z) : goal[agent * 3 + 2];
    return Math.abs(out.x) <= maxAmount && Math.abs(out.y) <= maxAmount && Math.abs(out.z) <= maxAmount;
  }
}
