import { fail } from '../../shared/errors/triptych-error.ts';
import type { Engine } from '../engine/engine.ts';
import { probeOf } from '../engine/probe.ts';
import { createScope } from '../support/scope.ts';
import type { Undo } from '../support/undo.ts';
import { createControls } from './controls.ts';
import { button, make } from './dom.ts';
import { createEntitiesTab } from './entities/entities-tab.ts';
import { createResourcesTab } from './entities/resources-tab.ts';
import { createActionsTab } from './game/actions-tab.ts';
import { createStateTab } from './game/state-tab.ts';
import { createHost } from './host.ts';
import { createPerformanceTab } from './performance/performance-tab.ts';
import { createRewind } from './rewind/rewind.ts';
import { createTabs } from './tabs.ts';

/** Milliseconds. */
const refreshInterval = 250;

/**
 * Lays the inspector over a running game, and returns a function that closes it. It also closes when the engine is
 * disposed, or another is opened on it.
 *
 * ```ts
 * const { openInspector } = await import('triptych-engine/inspector');
 * const close = openInspector(engine);
 * ```
 */
export function openInspector(engine: Engine): Undo {
  const probe =
    probeOf(Object(engine)) ?? fail('BAD_ARGUMENT', 'openInspector takes the engine that createEngine resolves to.');
  const { parts, root, signal } = probe;
  const scope = createScope(parts.report);
  const close: Undo = () => scope.end();
  if (signal.aborted) return close;
  signal.addEventListener('abort', close, { signal: scope.signal });

  const shadow = createHost(root, scope);
  const rewind = createRewind(probe, scope);
  const controls = createControls(probe, rewind, scope);
  const tabs = createTabs(
    [
      createPerformanceTab(probe, rewind, scope, controls.complain),
      createEntitiesTab(probe, shadow, controls.complain),
      createResourcesTab(parts.worlds),
      createStateTab(probe),
      createActionsTab(parts, scope),
    ],
    controls.complain,
  );
  const body = make('div.body', {}, tabs.strip, ...tabs.panels);
  const fold = button('', () => setFolded(!body.hidden), 'Show details');
  fold.className = 'fold';
  function setFolded(folded: boolean): void {
    body.hidden = folded;
    fold.ariaExpanded = String(!folded);
  }
  setFolded(false);
  shadow.append(make('aside', { ariaLabel: 'Inspector' }, controls.element, fold, body));

  function refresh(): void {
    if (root.ownerDocument.hidden || parts.play.asleep) return;
    void rewind.update();
    controls.refresh();
    if (!body.hidden) tabs.refresh();
  }
  const timer = setInterval(refresh, refreshInterval);
  scope.own(() => clearInterval(timer));
  refresh();
  return close;
}
