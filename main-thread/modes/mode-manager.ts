import { fail } from '../../shared/errors/triptych-error.ts';
import type { TransitionOptions } from '../../shared/transitions.ts';
import type { LoadedScene } from '../scenes/scene.ts';
import { createEmitter } from '../support/emitter.ts';
import type { TransitionManager } from '../transitions/transition-manager.ts';
import type { WorldLink } from '../world/worlds.ts';
import { createModeStack, type ModeStack, type ModeStackOptions } from './mode-stack.ts';
import type { ModeInstance, Modes } from './mode.ts';

/** Keeps a mode stack for each scene, and shows the top scene's as `engine.modes`. */
export interface ModeManager {
  readonly modes: Modes;
  /** The top scene and its top mode, which take the input. */
  readonly focus: { scene: LoadedScene; mode: ModeInstance } | undefined;
  /** The scene stack has changed. */
  setScenes(scenes: readonly LoadedScene[]): void;
  /** Enters a scene's default mode, unless a Manager has already entered another. */
  enterScene(scene: LoadedScene): void;
  exitScene(scene: LoadedScene): void;
  /** Makes `modes` stand for one world's scene during a call, as that world may be running under an overlay. */
  within(world: WorldLink, call: () => void): void;
}

export interface ModeManagerOptions extends Omit<ModeStackOptions, 'onChange' | 'onChanged'> {
  transitions: TransitionManager;
  /** `focus` has changed. */
  onFocus(): void;
}

type Kind = 'push' | 'replace' | 'pop';

export function createModeManager(options: ModeManagerOptions): ModeManager {
  const { registry, transitions, onFocus, report } = options;
  const events = createEmitter<{ modeChange: ModeInstance | undefined }>(['modeChange'], report);
  const stacks = new Map<LoadedScene, ModeStack>();
  /** For each stack, the change that is waiting for its transition to hide the picture. */
  const waiting = new WeakMap<ModeStack, { kind: Kind; id: string | undefined; promise?: Promise<boolean> }>();
  let scenes: readonly LoadedScene[] = [];
  let chosen: ModeStack | undefined;
  let announced: ModeInstance | undefined;

  const topStack = (): ModeStack | undefined => stacks.get(scenes.findLast((scene) => stacks.has(scene))!);
  const instances = (): readonly ModeInstance[] => (chosen ?? topStack())?.instances ?? [];

  function announce(): void {
    const current = topStack()?.instances.at(-1);
    if (current !== announced) events.emit('modeChange', (announced = current));
  }

  /** Checks a change, and returns what makes it. */
  function prepare(stack: ModeStack, kind: Kind, id: string | undefined, props: unknown): (() => void) | undefined {
    if (kind === 'pop') return stack.instances.length > 1 ? () => stack.change(1) : undefined;
    const create = stack.prepare(id!, props);
    return () => stack.change(kind === 'replace' ? Math.min(1, stack.instances.length) : 0, create());
  }

  function target(kind: Kind, id?: string): ModeStack | undefined {
    const stack = chosen ?? topStack();
    return stack || kind === 'pop' ? stack : fail('UNKNOWN_SCENE', `Mode "${id}" needs a scene. Load one first.`);
  }

  function changeNow(kind: Kind, id?: string, props?: unknown): boolean {
    const stack = target(kind, id);
    const apply = stack && prepare(stack, kind, id, props);
    if (!apply) return false;
    waiting.delete(stack);
    apply();
    return true;
  }

  async function changeBehind(transition: TransitionOptions, kind: Kind, id?: string, props?: unknown) {
    const begin = transitions.plan(transition);
    if (!begin) return changeNow(kind, id, props);
    const stack = target(kind, id);
    const apply = stack && prepare(stack, kind, id, props);
    if (!apply) return false;
    const earlier = waiting.get(stack);
    if (earlier?.kind === kind && earlier.id === id) return earlier.promise!;

    const change: NonNullable<typeof earlier> = { kind, id };
    waiting.set(stack, change);
    // Otherwise whatever asked for the change would go on asking while the picture closes.
    stack.scene.world?.send({ type: 'hold' });
    const passage = begin();
    change.promise = passage.hidden().then(async () => {
      const wanted = waiting.get(stack) === change;
      if (wanted) {
        waiting.delete(stack);
        apply();
      }
      stack.scene.world?.send({ type: 'release' });
      await passage.reveal();
      return wanted;
    });
    return change.promise;
  }

  function change(kind: Kind, id?: string, props?: unknown, how?: { transition?: TransitionOptions }): unknown {
    return how?.transition ? changeBehind(how.transition, kind, id, props) : changeNow(kind, id, props);
  }

  registry.onChange(() => stacks.forEach((stack) => stack.resend()));

  return {
    modes: {
      get current() {
        return instances().at(-1);
      },
      get stack() {
        return instances();
      },
      register: (mode) => registry.register(mode),
      push: change.bind(undefined, 'push') as Modes['push'],
      replace: change.bind(undefined, 'replace') as Modes['replace'],
      pop: change.bind(undefined, 'pop', undefined, undefined) as Modes['pop'],
      getConfig: (id) => registry.of(topStack()?.scene.game).find((mode) => mode.id === id),
      isActive: (id) => instances().at(-1)?.id === id,
      hasMode: (id) => instances().some((instance) => instance.id === id),
      on: events.on,
    },
    get focus() {
      const scene = scenes.at(-1)!;
      const mode = stacks.get(scene)?.instances.at(-1);
      return mode && { scene, mode };
    },
    setScenes(next) {
      for (const scene of next) {
        // An overlay with neither a world nor a mode of its own leaves `modes` with the scene under it.
        if (scenes.includes(scene) || !(scene.world || scene.def.defaultMode)) continue;
        const stack = createModeStack(scene, { ...options, onChange: onFocus, onChanged: announce });
        stacks.set(scene, stack);
        stack.resend();
      }
      scenes = next;
      for (const [scene, stack] of stacks) stack.setCovered(scene !== scenes.at(-1));
      onFocus();
    },
    enterScene(scene) {
      const stack = stacks.get(scene);
      const { defaultMode } = scene.def;
      if (defaultMode && stack?.instances.length === 0) stack.change(0, stack.prepare(defaultMode, undefined)());
      announce();
    },
    exitScene(scene) {
      const stack = stacks.get(scene);
      if (!stack) return;
      stacks.delete(scene);
      waiting.delete(stack);
      stack.change(stack.instances.length);
    },
    within(world, call) {
      const before = chosen;
      chosen = [...stacks.values()].find(({ scene }) => scene.world === world);
      try {
        call();
      } finally {
        chosen = before;
      }
    },
  };
}
