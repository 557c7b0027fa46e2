import { defineComponent } from '../../../shared/components/define-component.ts';
import { fail } from '../../../shared/errors/triptych-error.ts';
import type { FieldView } from '../../../shared/inspection/questions.ts';

/** What is no number stays text, so that the error quotes it. */
const toNumber = (text: string): number | string => (text.trim() && !Number.isNaN(Number(text)) ? Number(text) : text);

/** Turns what was typed into a field's value, or throws what `world.set` would. */
export function parseField(owner: string, { name, type }: FieldView, text: string): unknown {
  if (type === 'json' || type === 'fixed') {
    try {
      return JSON.parse(text);
    } catch (cause) {
      return fail('BAD_VALUE', `${owner}.${name} must be JSON: ${(cause as Error).message}`);
    }
  }
  let value: unknown;
  if (typeof type !== 'string' || type === 'string') value = text;
  else if (type === 'bool') value = text === 'true';
  else if (type === 'ref') value = /^\s*(null)?\s*$/.test(text) ? null : toNumber(text.replace('#', ''));
  else value = type.startsWith('vec') ? text.split(',').map(toNumber) : toNumber(text);
  defineComponent(owner, { [name]: type }).check({ [name]: value });
  return value;
}
