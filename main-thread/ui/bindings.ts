import { blame, TriptychError } from '../../shared/errors/triptych-error.ts';
import type { Undo } from '../api/undo.ts';
import type { Actions } from '../core/actions.ts';
import type { Managers } from '../core/managers/managers.ts';
import { follow, missing, type ReadSources } from '../core/read-sources.ts';
import { SceneLifeCycle } from '../core/scene-life-cycle.ts';
import type { PlayControl } from '../core/time/play-state.ts';
import type { WorldLink, Worlds } from '../core/worlds/worlds.ts';
import type { Platform } from '../platform/platform.ts';
import { attempt, type Report } from '../support/emitter.ts';
import type { FrameLoop } from '../support/frame-loop.ts';
import { lazy } from '../support/lazy.ts';
import { bindAction } from './action-binding.ts';
import type { AnchorSpace } from './anchor-binding.ts';
import { bindEach, type BoundTree } from './each-binding.ts';
import { compileTemplate, type LookUp } from './template.ts';
import { valueBinders, type Binder, type Refresh } from './value-bindings.ts';

/** Marks a subtree that has bindings of its own, which those of an element around it must leave alone. */
export const ownBindings = 'data-triptych-ui';

export interface BindScope {
  /** Whether an unknown read source is an error. It is not for UI that outlives scenes, whose sources come and go. */
  strict?: boolean;
  /** The world that labels point into, for UI that stays with its scene under an overlay. By default, the top one. */
  world?: WorldLink;
  /** Values that take the place of the read sources of the same names. */
  locals?: Readonly<Record<string, unknown>>;
  /** Stops the updates, and leaves the elements as they are until the bindings are undone. */
  signal?: AbortSignal;
}

/** Activates the binding attributes in `root`, and in whatever is added to it later. */
export type Bind = (root: Element, scope?: BindScope) => Undo;

interface BindOptions {
  sources: ReadSources;
  actions: Actions;
  play: PlayControl;
  managers: Managers;
  lifeCycle: SceneLifeCycle;
  worlds: Worlds;
  platform: Platform;
  frames: FrameLoop;
  report: Report;
}

export const anchorCode = lazy('anchors', () => import('./anchor-binding.ts'));

export function createBind(options: BindOptions): Bind {
  const { sources, actions, play, managers, lifeCycle, worlds, platform, frames, report } = options;
  const viewport: AnchorSpace = {
    world: () => worlds.current,
    size: () => platform.canvasSize?.(),
    render: platform.render,
  };
  /** Whether read sources may still be on their way. */
  const isSettling = (): boolean => managers.starting || lifeCycle.isLoading;

  function reportAt(element: Element, attribute: string, thrown: unknown): void {
    const { code, message, cause, source } = blame(thrown, 'BAD_BINDING');
    const where = `<${element.localName} ${attribute}="${element.getAttribute(attribute)}">`;
    report(new TriptychError(code, `In ${where}: ${message}`, { cause, source }));
  }

  /** Reports a binding's fault once, with the attribute, and leaves the other bindings to work. */
  function guard(element: Element, attribute: string, create: () => Refresh | void): Refresh {
    let refresh: Refresh | void;
    let failing = false;
    function complain(thrown: unknown): void {
      if (failing) return;
      failing = true;
      reportAt(element, attribute, thrown);
    }
    attempt(() => (refresh = create()), complain);
    return (lookUp) => {
      try {
        refresh?.(lookUp);
        failing = false;
      } catch (thrown) {
        complain(thrown);
      }
    };
  }

  /** Binds `data-anchor`, whose code is downloaded on demand. The label stays hidden until its position is known. */
  function anchor(element: HTMLElement, source: string, view: AnchorSpace, signal: AbortSignal): Refresh {
    const evaluate = compileTemplate(source);
    let refresh: Refresh | undefined;
    const complain = (thrown: unknown): void => reportAt(element, 'data-anchor', thrown);
    function start(): void {
      if (!signal.aborted) refresh = anchorCode.loaded!.bindAnchor(element, evaluate, view, signal);
    }
    // Moved by `translate`, which needs no layout, and leaves `transform` to the game's own styles.
    Object.assign(element.style, { position: 'absolute', left: '0', top: '0', visibility: 'hidden' });
    if (anchorCode.loaded) start();
    else anchorCode.load().then(start).catch(complain);
    return (lookUp) => refresh?.(lookUp);
  }

  function bindTree(roots: Element[], lookUp: LookUp, view: AnchorSpace): BoundTree & { rescan(): void } {
    const bound = new Map<Element, { refreshes: Refresh[]; controller: AbortController }>();

    function bindElement(element: HTMLElement): void {
      const controller = new AbortController();
      const { signal } = controller;
      const complain = (attribute: string, thrown: unknown): void => reportAt(element, attribute, thrown);
      const binders: Record<string, (...args: Parameters<Binder>) => Refresh | void> = {
        // First, so that a <select> has its options before it is given its value.
        'data-each': () => bindEach(element, (row, inRow) => bindTree(row, inRow, view), signal),
        ...valueBinders,
        'data-anchor': (_, source) => anchor(element, source, view, signal),
        'data-action': () => bindAction(element, { lookUp, actions, play, signal, report, complain }),
      };
      const refreshes = Object.entries(binders)
        .filter(([attribute]) => element.hasAttribute(attribute))
        .map(([attribute, bind]) =>
          guard(element, attribute, () => bind(element, element.getAttribute(attribute)!, signal)),
        );
      bound.set(element, { refreshes, controller });
    }

    function scan(element: Element): void {
      if (!bound.has(element) && element.matches(selector)) bindElement(element as HTMLElement);
      if (element.hasAttribute('data-each')) return;
      for (const child of [...element.children]) if (!child.hasAttribute(ownBindings)) scan(child);
    }

    function unbind(keep: (element: Element) => boolean): void {
      for (const [element, { controller }] of bound) {
        if (keep(element)) continue;
        bound.delete(element);
        controller.abort();
      }
    }

    roots.forEach(scan);
    return {
      refresh() {
        for (const { refreshes } of bound.values()) for (const refresh of refreshes) refresh(lookUp);
      },
      rescan() {
        unbind((element) => roots.some((root) => root.contains(element)));
        roots.forEach(scan);
      },
      dispose: () => unbind(() => false),
    };
  }

  return (root, { strict, world, locals = {}, signal } = {}) => {
    const localNames = Object.keys(locals);
    const lookUp: LookUp = (name) => {
      for (const local of localNames) {
        if (name.startsWith(local) && (name[local.length] ?? '.') === '.') return follow(locals, name);
      }
      const value = sources.lookUp(name);
      if (value !== missing) return value;
      return strict && !isSettling() ? sources.read(name) : undefined;
    };
    const tree = bindTree([root], lookUp, world ? { ...viewport, world: () => world } : viewport);
    const observer = new MutationObserver((changes) => {
      frames.markChanged();
      if (changes.some(({ type }) => type === 'childList')) tree.rescan();
    });
    observer.observe(root, { childList: true, characterData: true, attributes: true, subtree: true });
    tree.refresh();
    const stopRefreshing = frames.poll(() => tree.refresh());
    function stopUpdating(): void {
      observer.disconnect();
      stopRefreshing();
    }
    signal?.addEventListener('abort', stopUpdating);
    return () => {
      stopUpdating();
      tree.dispose();
    };
  };
}

const selector = ['data-each', 'data-anchor', 'data-action', ...Object.keys(valueBinders)]
  .map((name) => `[${name}]`)
  .join();
