/** The options of the main thread's definitions and calls. Those that `checkManifest` refuses are not here. */
import type { TransitionOptions } from '../../../shared/transitions.ts';
import type { OptionNames } from '../../../shared/warnings/options.ts';
import type { Audio, MusicOptions, PlayOptions, VolumeChange } from '../../api/audio.ts';
import type { Engine } from '../../api/engine.ts';
import type { InputBinding, RebindOptions } from '../../api/input.ts';
import type { ManagerDef } from '../../api/managers.ts';
import type { ModeDef, WithTransition } from '../../api/modes.ts';
import type { CoreOptions, EngineOptions } from '../../api/options.ts';
import type { Saves } from '../../api/saves.ts';
import type { AssetSource, LoadOptions, PushOptions, SceneDef, Transitions } from '../../api/scenes.ts';
import type { ProjectionDef } from '../../api/stores.ts';
import type { MirroredItem } from '../../api/world-handle.ts';

/** The options of a method, which are its argument at `Index`. */
type OptionsOf<Method extends (...args: never) => unknown, Index extends number> = OptionNames<
  Parameters<Method>[Index]
>;

export const core: OptionNames<CoreOptions> = {
  games: true,
  initialScene: true,
  initialParams: true,
  scenes: true,
  modes: true,
  transitions: true,
  seed: true,
  tickRate: true,
  simThreads: true,
  webAssembly: true,
  loadingComponent: true,
  onError: true,
  signal: true,
};

export const engine: OptionNames<EngineOptions> = {
  ...core,
  container: true,
  pauseWhenHidden: true,
  sleepOffScreen: true,
  syncUrl: true,
  bindingsKey: true,
  failureComponent: true,
  sim: true,
  render: true,
  assetBase: true,
  savesDatabase: true,
  alpha: true,
  antialias: true,
  maxPixelRatio: true,
  maxFrameRate: true,
  stallTimeout: true,
};

const transition: OptionNames<TransitionOptions> = {
  type: true,
  duration: true,
  easing: true,
  color: true,
  direction: true,
  center: { x: true, y: true },
};

export const scene: OptionNames<SceneDef> = {
  id: true,
  capacity: true,
  rewind: true,
  ui: true,
  assets: true,
  defaultMode: true,
  transition,
  setup: true,
  teardown: true,
};

export const asset: OptionNames<Exclude<AssetSource, URL>> = { url: true, type: true };

export const mode: OptionNames<ModeDef> = {
  id: true,
  systems: true,
  inputMap: true,
  pointerLock: true,
  ui: true,
  onEnter: true,
  onExit: true,
  onPause: true,
  onResume: true,
};

export const binding: OptionNames<InputBinding> = {
  keyboard: true,
  gamepad: true,
  pointer: true,
  touch: true,
  tilt: true,
  sameAs: { mode: true, input: true },
  action: true,
  payload: true,
  releaseAction: true,
  label: true,
};

export const projection: OptionNames<ProjectionDef> = {
  name: true,
  store: true,
  sync: true,
  select: true,
  scenes: true,
};

const isFunction = (value: unknown): boolean => typeof value === 'function';
const isFilter = (value: unknown): boolean => Array.isArray(value) && value.some((part) => typeof part === 'string');

/** A Manager has members of its own, so each option comes with a test of whether a value looks meant for it. */
export const manager: Record<Exclude<keyof ManagerDef, 'name'>, (value: unknown) => boolean> = {
  scope: (value) => value === 'app' || value === 'game' || value === 'scene',
  scenes: isFilter,
  games: isFilter,
  actions: (value) => Object.values(Object(value)).some((action) => isFunction(Object(action).handler ?? action)),
  init: isFunction,
  dispose: isFunction,
};

export const load: OptionNames<LoadOptions & { params: unknown }> = { params: true, game: true, transition };
export const push: OptionNames<PushOptions & { params: unknown }> = {
  params: true,
  game: true,
  keepRunning: true,
  pause: true,
};
export const modeChange: OptionNames<WithTransition> = { transition };
export const startTransition: OptionsOf<Transitions['start'], 0> = { ...transition, reverse: true };
export const rebind: OptionNames<RebindOptions> = { swap: true };
export const raycast: OptionsOf<Engine['raycast'], 1> = { onlyPickable: true };
export const syncItem: OptionNames<MirroredItem> = { key: true, components: true, initial: true };

export const playSound: OptionNames<PlayOptions> = {
  volume: true,
  rate: true,
  bus: true,
  radius: true,
  loop: true,
  fadeIn: true,
  at: true,
  whilePaused: true,
};
export const playMusic: OptionNames<MusicOptions> = { volume: true, loop: true, whilePaused: true, fade: true };
export const stopSound: OptionsOf<Audio['stopMusic'], 0> = { fade: true };
export const volumeChange: OptionNames<VolumeChange> = { bus: true, volume: true };

export const restore: OptionsOf<Engine['restore'], 1> = { transition };
export const record: OptionsOf<Engine['record'], 0> = { hashEvery: true };
export const replay: OptionsOf<Engine['replay'], 1> = { speed: true, signal: true, ui: true };
export const slot: OptionsOf<Saves['read'], 1> = { game: true };
export const loadSlot: OptionsOf<Saves['load'], 1> = { game: true, transition };
export const writeSlot: OptionsOf<Saves['save'], 1> = { ifUnchanged: true };
