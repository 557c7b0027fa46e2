import type { ComponentInit, Entity } from 'triptych-engine/shared';
import type { SimPluginContext } from 'triptych-engine/sim';
import { Agent, NavLink, Obstacle } from '../components.ts';
import { isAmount, maxAmount, refuse } from './limits.ts';

type Rule = readonly [holds: (value: number) => boolean, expected: string];

const amount: Rule = [isAmount, `within ±${maxAmount}`];
const size: Rule = [(value) => value >= 0 && isAmount(value), `from 0 to ${maxAmount}`];
const rate: Rule = [(value) => value >= 0, '0 or more'];

const rules: Record<string, Record<string, Rule>> = {
  Agent: {
    goal: [(value) => isAmount(value) || value === Infinity, `${amount[1]}, or Infinity for none`],
    acceleration: [(value) => value > 0, 'above 0'],
    ...{ speed: size, radius: size, stopDistance: size, turnSpeed: rate, velocity: amount },
  },
  Obstacle: { size, offset: amount },
  NavLink: { to: amount, arc: amount },
};

function checkFields(component: keyof typeof rules, values: Readonly<Record<string, unknown>>): void {
  for (const field in values) {
    const rule = rules[component][field];
    const value = values[field] as number | number[] | undefined;
    if (!rule || value === undefined || (typeof value === 'number' ? rule[0](value) : value.every(rule[0]))) continue;
    refuse(`${component}.${field} must be ${rule[1]}, not ${String(value)}.`);
  }
}

/** Has the world refuse bad values where they are given, so that the error points at the line that gave them. */
export function validateComponents({ validate, world }: SimPluginContext): void {
  function refuseBoth(other: typeof Agent | typeof Obstacle, entity: Entity, together: readonly ComponentInit[]): void {
    if (!together.some((given) => given?.spec?.name === other.spec.name) && !world.has(entity, other)) return;
    refuse(
      'An Agent cannot be an Obstacle, as it would push itself away. Others walk round an agent that is `stopped`.',
    );
  }

  validate(Agent, (values, entity, together) => {
    checkFields('Agent', values);
    if (together) refuseBoth(Obstacle, entity, together);
  });
  validate(Obstacle, (values, entity, together) => {
    checkFields('Obstacle', values);
    if (together) refuseBoth(Agent, entity, together);
  });
  validate(NavLink, (values) => checkFields('NavLink', values));
}
