import { blame, fail } from '../../../shared/errors/triptych-error.ts';
import type { BindingSlot, Input, RebindOptions } from '../../api/input.ts';
import type { ModeDef } from '../../api/modes.ts';
import type { MainPluginContext, PluginScene } from '../../api/plugin-context.ts';
import type { Undo } from '../../api/undo.ts';
import { createEmitter } from '../../support/emitter.ts';
import { defer, disposedError } from '../../support/pending.ts';
import { isKeyCode, isStick, sameKey } from './controls.ts';
import { createDeviceState, type DeviceState } from './device-state.ts';
import { createInputRouter } from './input-router.ts';
import { promptLabel, titleOf } from './prompt-label.ts';
import { bindsDelta, pressThreshold, type ActiveBinding, type ActiveInput } from './read-input.ts';
import { Rebinding } from './rebinding.ts';
import { readBindings, writeBindings } from './saved-bindings.ts';

/** What listeners on the page, or a test, drive the input with. */
export interface InputPort {
  readonly state: DeviceState;
  /** Those of the mode that has the input. */
  readonly inputs: readonly ActiveInput[];
  /** Whether some mode of the active game uses tilt. */
  readonly wantsTilt: boolean;
  /** Whether some mode of the active game binds the pointer's movement, or locks it. */
  readonly wantsMouseLook: boolean;
  /** Whether the pointer should be locked now. */
  readonly wantsLock: boolean;
  /** Whether Systems are taking keys, a gamepad or a locked pointer. The game's UI is then a HUD, and not a menu. */
  readonly isInPlay: boolean;
  /** Whether the next press is to be taken for a binding, whatever it would have done. */
  readonly isListening: boolean;
  /** Ends that, with no change to the binding. */
  stopListening(): void;
  /** Whether the game would use this key, and the page should not. */
  wantsKey(code: string): boolean;
  /** What players see an input called. */
  titleOf(input: ActiveInput): string;
  /** Call after changing `state`. */
  update(): void;
  /** Gives the inputs that bind `pointer: 'delta'` a movement, in pixels right and up. */
  move(x: number, y: number): void;
  /** Hears that `inputs` or `wantsLock` has changed. */
  onRoute(listener: () => void): Undo;
  /** Hears that `state.lastUsed` has changed. */
  onDevice(listener: () => void): Undo;
}

export interface InputManager {
  readonly input: Input;
  readonly port: InputPort;
  /** The label of each of the active game's inputs. */
  labels(): Record<string, string>;
  dispose(): void;
}

/** What all of one game's modes bind. */
interface Catalogue {
  game: string;
  modes: readonly ModeDef[];
  layoutSize: number;
  slots: BindingSlot[];
  inputs: ActiveInput[];
}

export function createInputManager(context: MainPluginContext): InputManager {
  const { engine, modesOf, report } = context;
  // These listeners are the game's, so what they throw is not the plugin's fault.
  const events = createEmitter<{ rebind: undefined }>(['rebind'], (thrown) => report(blame(thrown, 'CALLBACK_FAILED')));
  const portEvents = createEmitter<{ route: undefined; device: undefined }>(['route', 'device'], report);
  const state = createDeviceState();
  const rebinding = new Rebinding();
  const router = createInputRouter(state, context);
  let known: Catalogue | undefined;
  /** The mode that each scene had when it was last on top. Its UI stays in sight under an overlay. */
  const shownModes = new WeakMap<PluginScene, ModeDef | undefined>();
  /** The inputs of those modes, from the top scene down. */
  let shownInputs: ActiveInput[] = [];
  let wantsLock = false;
  let stopAwaitingRewind: Undo | undefined;
  let device = state.lastUsed;
  let listener:
    | { slot: BindingSlot; how?: RebindOptions; held: string[]; resolve(conflicts?: BindingSlot[]): void }
    | undefined;

  /** The active game's. It is cached, as UI reads it on every frame. */
  function catalogue(): Catalogue {
    const id = engine.activeGameId ?? '';
    const modes = modesOf(id);
    if (known?.modes === modes && known.layoutSize === state.layout.size) return known;
    const slots = modes.flatMap((mode) => rebinding.slotsOf(id, mode, state.layout));
    const inputs = modes.flatMap((mode) => rebinding.inputsOf(id, mode, modes));
    return (known = { slots, inputs, modes, game: id, layoutSize: state.layout.size });
  }

  function label(name: string): string {
    const input = [...shownInputs, ...catalogue().inputs].find((one) => one.name === name);
    return input ? promptLabel(input, state) : '';
  }

  function slotNamed(id: string): BindingSlot {
    const slot = catalogue().slots.find((one) => one.id === id);
    return slot ?? fail('BAD_ARGUMENT', `There is no binding "${id}". Take an \`id\` from engine.input.bindings.`);
  }

  function inputsOf(scene: PluginScene): ActiveInput[] {
    const mode = shownModes.get(scene);
    return mode ? rebinding.inputsOf(scene.game, mode, modesOf(scene.game)) : [];
  }

  function route(): void {
    const { scenes, topMode } = context;
    const top = scenes.at(-1);
    if (top) shownModes.set(top, topMode?.config);
    shownInputs = scenes.toReversed().flatMap(inputsOf);
    const scene = topMode && !listener ? top : undefined;
    const isPlaying = engine.isSimRunning();
    // A player who holds a key to rewind is still playing.
    wantsLock = !!(
      scene &&
      topMode?.config.pointerLock &&
      (isPlaying || (wantsLock && engine.read('engine.rewinding')))
    );
    // A game that was paused meanwhile has no change of play state when the rewind ends.
    stopAwaitingRewind?.();
    if (wantsLock && !isPlaying) stopAwaitingRewind = context.onFrame(() => engine.read('engine.rewinding') || route());
    router.setRoute({ inputs: scene ? inputsOf(scene) : [], world: isPlaying ? scene?.world : undefined });
    portEvents.emit('route', undefined);
  }

  function stopListening(conflicts?: BindingSlot[]): void {
    listener?.resolve(conflicts);
    listener = undefined;
    route();
  }

  function rebound(): void {
    known = undefined;
    route();
    events.emit('rebind', undefined);
  }

  function rebind(id: string, control: string, { swap = false }: RebindOptions = {}): BindingSlot[] {
    const slot = slotNamed(id);
    rebinding.rebind(slot, control);
    known = undefined;
    const conflicts = slotNamed(id).conflicts.map(slotNamed);
    for (const other of swap ? conflicts : []) {
      // The whole d-pad cannot trade places with one of its buttons.
      if (isStick(other.control) === isStick(slot.control)) rebinding.rebind(other, slot.control);
    }
    rebound();
    return conflicts;
  }

  /** The controls that are down and could go in a slot. */
  function heldFor(slot: BindingSlot): string[] {
    if (slot.device === 'keyboard') return [...state.keys].filter(isKeyCode);
    const buttons = [...state.gamepadButtons].filter(([, value]) => value >= pressThreshold).map(([name]) => name);
    if (!isStick(slot.control)) return buttons;
    const sticks = Object.entries(state.sticks).filter(([, { x, y }]) => Math.hypot(x, y) >= pressThreshold);
    return [...sticks.map(([name]) => name), ...(buttons.some((name) => name.startsWith('dpad')) ? ['dpad'] : [])];
  }

  function update(): void {
    if (device !== state.lastUsed) {
      device = state.lastUsed;
      portEvents.emit('device', undefined);
    }
    if (!listener) return router.update();
    if (state.keys.has('Escape')) return stopListening();
    const { slot, how, held: before } = listener;
    const pressed = (listener.held = heldFor(slot)).find((control) => !before.includes(control));
    if (pressed) stopListening(rebind(slot.id, pressed, how));
  }

  context.onModeChange(() => stopListening());
  engine.onPlayStateChange(() => stopListening());
  // A rewound world has let go of everything, and must hear what the player holds now.
  engine.scenes.on('rewind', route);

  return {
    labels: () => Object.fromEntries(catalogue().inputs.map(({ name }) => [name, label(name)])),
    dispose: () => stopListening(),
    port: {
      state,
      update,
      titleOf,
      stopListening,
      move: router.move,
      get wantsLock() {
        return wantsLock;
      },
      get isInPlay() {
        const isForSystems = ({ action, keyboard, gamepad }: ActiveBinding): unknown =>
          !action && (keyboard[0] ?? gamepad[0]);
        // A rewind pauses the game, but the player's hands are still on its controls.
        const isLive = engine.isSimRunning() || engine.read('engine.rewinding');
        return wantsLock || (isLive && router.inputs.some(({ bindings }) => bindings.some(isForSystems)));
      },
      get wantsMouseLook() {
        const { modes, inputs } = catalogue();
        return modes.some((mode) => mode.pointerLock) || inputs.some(({ bindings }) => bindsDelta(bindings));
      },
      get inputs() {
        return router.inputs;
      },
      get isListening() {
        return listener !== undefined;
      },
      get wantsTilt() {
        return catalogue().inputs.some((input) => input.bindings.some(({ tilt }) => tilt));
      },
      wantsKey: (code) =>
        listener !== undefined ||
        router.inputs.some((input) =>
          input.bindings.some(({ keyboard }) => keyboard.some((key) => sameKey(key, code))),
        ),
      onRoute: (callback) => portEvents.on('route', callback),
      onDevice: (callback) => portEvents.on('device', callback),
    },
    input: {
      get device() {
        return state.lastUsed;
      },
      get bindings() {
        return catalogue().slots;
      },
      get listening() {
        return listener?.slot.id;
      },
      label,
      rebind,
      async listen(id, how) {
        if (context.signal.aborted) throw disposedError();
        const slot = slotNamed(id);
        const { promise, resolve } = defer<BindingSlot[] | undefined>();
        listener?.resolve();
        listener = { slot, how, held: heldFor(slot), resolve };
        route();
        return promise;
      },
      resetBindings() {
        rebinding.overrides = rebinding.overrides.filter((override) => override.game !== catalogue().game);
        rebound();
      },
      saveBindings: () => writeBindings(rebinding.overrides),
      loadBindings(text) {
        rebinding.overrides = readBindings(text);
        rebound();
      },
      on: events.on,
    },
  };
}
