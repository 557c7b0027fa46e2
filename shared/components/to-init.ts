import { fail } from '../errors/triptych-error.ts';
import type { ComponentInit } from './define-component.ts';
import { describeValue } from './describe-value.ts';

/** Reduces what was given to `spawn` or `add` to data that can be sent, and refuses what is no component. */
export function toInit(init: ComponentInit): ComponentInit {
  if (!init?.spec)
    fail('BAD_ARGUMENT', `Expected a component, such as Transform({ x: 1 }), but got ${describeValue(init)}.`);
  return typeof init === 'function' ? { spec: (init as ComponentInit).spec } : init;
}
