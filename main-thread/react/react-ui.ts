import { createElement, type ComponentType } from 'react';
import { createRoot } from 'react-dom/client';
import type { Engine } from '../engine/engine.ts';
import { EngineContext, portalEvent, type PortalRequest } from './engine-context.ts';

/**
 * Makes a component the `ui` of a scene or a mode, or the `loadingComponent`. A scene's gets `params` as a prop, and a
 * mode's `instance`. It can use the hooks and, under `<Triptych>`, the page's contexts.
 */
export function reactUI<Props extends object>(
  component: ComponentType<Props>,
): (root: HTMLElement, ctx: Props & { engine: object; signal: AbortSignal }) => () => void {
  return (root, { engine, signal: _, ...props }) => {
    const node = createElement(
      EngineContext.Provider,
      { value: engine as Engine },
      createElement(component, props as Props),
    );
    const request: PortalRequest = { node, root };
    root.dispatchEvent(new CustomEvent(portalEvent, { bubbles: true, detail: request }));
    if (request.remove) return request.remove;

    const tree = createRoot(root);
    tree.render(node);
    // React refuses to unmount a tree during a render, which is when a host's clean-up may dispose of the engine.
    return () => queueMicrotask(() => tree.unmount());
  };
}
