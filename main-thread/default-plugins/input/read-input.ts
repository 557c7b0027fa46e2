import type { InputReading } from '../../../shared/default-plugins/input.ts';
import type { InputBinding } from '../../api/input.ts';
import { isStick } from './controls.ts';
import type { DeviceState, Lean } from './device-state.ts';

/** One alternative of an input, with the player's own controls in place of the game's. */
export interface ActiveBinding extends Omit<InputBinding, 'keyboard' | 'gamepad'> {
  keyboard: string[];
  gamepad: string[];
}

export interface ActiveInput {
  name: string;
  bindings: ActiveBinding[];
}

/** A stick at rest reports up to about this much, and so does a hand that means to hold a phone level. */
const deadZone = 0.15;

/** How far a stick or a trigger must go to count as pressed. */
export const pressThreshold = 0.5;

export const bindsDelta = (bindings: readonly ActiveBinding[]): boolean =>
  bindings.some(({ pointer }) => pointer === 'delta');

const dpad = ['dpadUp', 'dpadLeft', 'dpadDown', 'dpadRight'];
const lengthOf = ({ x, y }: Lean): number => Math.hypot(x, y);

/** The zone is round, so that the angle is kept, and what is left is stretched to start again from 0. */
function pastDeadZone(lean: Lean): Lean {
  const length = lengthOf(lean);
  if (length <= deadZone) return { x: 0, y: 0 };
  const scale = Math.min(1, (length - deadZone) / (1 - deadZone)) / length;
  return { x: lean.x * scale, y: lean.y * scale };
}

function fromButtons(values: number[]): Lean {
  if (values.length < 4) return { x: values.length === 2 ? values[1] - values[0] : (values[0] ?? 0), y: 0 };
  const [up, left, down, right] = values;
  const length = Math.max(1, Math.hypot(right - left, up - down));
  return { x: (right - left) / length, y: (up - down) / length };
}

function leansOf(name: string, binding: ActiveBinding, state: DeviceState): Lean[] {
  const { keys, gamepadButtons, menuButtons } = state;
  const key = (code: string): number => Number(keys.has(code) || keys.has(`${code}Left`) || keys.has(`${code}Right`));
  const button = (control: string): number => (menuButtons.has(control) ? 0 : (gamepadButtons.get(control) ?? 0));
  const [stick] = binding.gamepad;
  const leans = [fromButtons(binding.keyboard.map(key))];

  if (stick === 'dpad') leans.push(fromButtons(dpad.map(button)));
  else if (isStick(stick)) leans.push(pastDeadZone(state.sticks[stick as keyof DeviceState['sticks']]));
  else leans.push(fromButtons(binding.gamepad.map(button)));
  if (binding.pointer && state.pointerButtons.has(binding.pointer)) leans.push({ x: 1, y: 0 });
  if (binding.touch === 'button' && state.touchButtons.has(name)) leans.push({ x: 1, y: 0 });
  if (binding.touch === 'stick') leans.push(pastDeadZone(state.touchStick));
  return leans;
}

/** What some bindings of an input come to. */
export function readInput(name: string, bindings: readonly ActiveBinding[], state: DeviceState): InputReading {
  const isAxis = bindings.some(({ keyboard, gamepad }) => keyboard.length === 2 || gamepad.length === 2);
  const flatten = (lean: Lean): Lean => (isAxis ? { x: lean.x, y: 0 } : lean);
  const held = bindings
    .flatMap((binding) => leansOf(name, binding, state))
    .map(flatten)
    .reduce((best, lean) => (lengthOf(lean) > lengthOf(best) ? lean : best), { x: 0, y: 0 });
  if (lengthOf(held) > 0) return { name, ...held, down: lengthOf(held) >= pressThreshold };

  // A device always leans and a pointer is always somewhere, so they count only while nothing is held.
  if (bindings.some(({ tilt }) => tilt)) {
    const tilt = flatten(pastDeadZone(state.tilt));
    if (lengthOf(tilt) > 0) return { name, ...tilt, down: lengthOf(tilt) >= pressThreshold };
  }
  const pointing = bindings.some(({ pointer }) => pointer === 'position');
  return { name, ...(pointing ? flatten(state.pointer) : held), down: false };
}
