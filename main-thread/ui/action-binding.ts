import { compilePayload, compileTemplate, toText, type LookUp } from './template.ts';
import { settledEvent } from './value-bindings.ts';

/** Dispatches an action, and never rejects. */
export type Dispatch = (name: string, payload: unknown) => Promise<void>;

/** Has an element dispatch its `data-action` when it is pressed, changed or submitted. */
export function bindAction(element: HTMLElement, lookUp: LookUp, dispatch: Dispatch, signal: AbortSignal): void {
  const name = compileTemplate(element.getAttribute('data-action')!);
  const payloadSource = element.getAttribute('data-payload');
  const payload = payloadSource === null ? () => valueOf(element) : compilePayload(payloadSource);
  const trigger = eventOf(element);
  let pending = false;
  let changedMeanwhile = false;

  async function send(): Promise<void> {
    pending = true;
    element.setAttribute('aria-busy', 'true');
    do {
      changedMeanwhile = false;
      await dispatch(toText(name(lookUp)), payload(lookUp));
    } while (changedMeanwhile && !signal.aborted);
    pending = false;
    element.removeAttribute('aria-busy');
    element.dispatchEvent(new Event(settledEvent));
  }

  function handle(event: Event): void {
    if (element.matches('form, a')) event.preventDefault();
    const nearest = (event.target as Element).closest('[data-action]');
    if (element.hasAttribute('disabled') || (trigger === 'click' && nearest !== element)) return;
    // A second press is a slip, and is ignored. A second value is meant, and follows the first.
    if (pending) changedMeanwhile = trigger === 'input' || trigger === 'change';
    else void send();
  }

  element.addEventListener(trigger, handle, { signal });
}

function eventOf(element: HTMLElement): string {
  if (element.matches('form')) return 'submit';
  if (element.matches('input[type=range], input[type=color]')) return 'input';
  if (element.matches('input[type=button], input[type=submit], input[type=image]')) return 'click';
  return element.matches('input, select, textarea') ? 'change' : 'click';
}

function valueOf(element: HTMLElement): unknown {
  const control = element as HTMLInputElement;
  const trigger = eventOf(element);
  if (trigger === 'click') return undefined;
  if (trigger === 'submit') return Object.fromEntries(new FormData(element as HTMLFormElement));
  if (control.type === 'checkbox') return control.checked;
  return control.type === 'range' || control.type === 'number' ? control.valueAsNumber : control.value;
}
