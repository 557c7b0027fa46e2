import type { EngineParts } from './create-parts.ts';
import type { Engine } from './engine.ts';

/** What a test tool is shown of an engine, as the engine starts and before its first scene loads. */
export interface Probe {
  engine: Engine;
  parts: EngineParts;
  root: HTMLElement;
  /** Aborts when the engine is disposed. */
  signal: AbortSignal;
}

/** The key of a function that a test tool puts on the page, much as React's DevTools do. The engine only reads it. */
export const probeKey = 'triptych.probe';

export function offerProbe(probe: Probe): void {
  (Reflect.get(globalThis, Symbol.for(probeKey)) as ((probe: Probe) => void) | undefined)?.(probe);
}
