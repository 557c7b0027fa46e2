/** What a direction or a press means to each kind of control. */
import { isVertical, signOf, type Direction } from './neighbours.ts';

/** A slider crosses its range in at most about this many presses. */
const sliderSteps = 20;

function announceChange(control: HTMLElement): void {
  for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }));
}

function stepInput(input: HTMLInputElement, sign: number): void {
  const before = input.value;
  const step = Number(input.step) || 1;
  const stride = input.type === 'range' ? (Number(input.max || 100) - Number(input.min)) / sliderSteps : step;
  // Neither way sets `value`, which React watches: it would take the change for its own, and call no handler.
  if (input.step === 'any') input.valueAsNumber = (input.valueAsNumber || 0) + sign * stride;
  else input.stepUp(sign * Math.max(1, Math.round(stride / step)));
  if (input.value !== before) announceChange(input);
}

function stepSelect(select: HTMLSelectElement, sign: number, wraps: boolean): void {
  const options = [...select.options].filter((option) => option.selected || !option.matches(':disabled, [hidden]'));
  const index = options.findIndex((option) => option.selected) + sign;
  const next = options[wraps ? index % options.length : index];
  if (!next || next.selected) return;
  select.selectedIndex = next.index;
  announceChange(select);
}

/** Changes the value of a slider, a number or a `<select>` by left and right. Returns whether the control is one. */
export function adjust(control: HTMLElement, direction: Direction): boolean {
  if (isVertical(direction) || !control.matches('select, [type=range], [type=number]:not([readonly])')) return false;
  const sign = signOf(direction) * (getComputedStyle(control).direction === 'rtl' ? -1 : 1);
  if (control.matches('select')) stepSelect(control as HTMLSelectElement, sign, false);
  else stepInput(control as HTMLInputElement, sign);
  return true;
}

/** A gamepad cannot work the list that a `<select>` opens, so a press takes its next option. */
export function press(control: HTMLElement): void {
  if (control.matches('select')) stepSelect(control as HTMLSelectElement, 1, true);
  else control.click();
}

/**
 * Whether an arrow key is left to do what the browser does with it in this element.
 *
 * @param isInMenu Whether the focus came by a direction or `autofocus`. After Tab or a click, a field works as on any page.
 */
export function keepsArrow(element: HTMLElement, direction: Direction, isInMenu: boolean): boolean {
  // What has the focus inside a custom element is not known.
  if (element.shadowRoot) return true;
  if (element.isContentEditable) return !isInMenu || !isVertical(direction);
  if (!element.matches('select, textarea, input:not([type=button], [type=submit], [type=checkbox], [type=file])'))
    return false;
  const { selectionStart, selectionEnd, value, list } = element as HTMLInputElement;
  if (typeof selectionStart !== 'number')
    return !isInMenu || (!isVertical(direction) && !element.matches('select, [type=radio]'));
  if (isVertical(direction) && element.matches('input')) return !isInMenu && list !== null;
  // Text is left once the caret is at its end.
  return !isInMenu || (signOf(direction) > 0 ? selectionStart < value.length : selectionEnd! > 0);
}
