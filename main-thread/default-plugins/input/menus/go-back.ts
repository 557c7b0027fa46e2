import type { MainPluginContext } from '../../../api/plugin-context.ts';
import type { Menu } from './find-menu.ts';

const closesAtEscape = ':is(dialog:modal, :popover-open:not([popover=manual]))';

/** The engine's actions that would close a menu now. Leaving the bottom scene is never taken for that. */
function closingActions({ engine, scenes }: MainPluginContext): string[] {
  if (engine.scenes.isLoading) return [];
  return [
    'engine.popMode',
    ...(scenes.length > 1 ? ['engine.navigateBack'] : []),
    ...(engine.isSimRunning() ? [] : ['engine.play', 'engine.togglePause']),
  ];
}

function close(box: HTMLElement): void {
  if (!box.matches('dialog:modal')) box.hidePopover();
  else if (box.dispatchEvent(new Event('cancel', { cancelable: true }))) (box as HTMLDialogElement).close();
}

/** Does only what the player could have done with another control. Returns whether it did anything. */
export function goBack({ controls, container }: Menu, context: MainPluginContext): boolean {
  let control = controls.find((one) => one.hasAttribute('data-back'));
  if (!control && container.matches(closesAtEscape)) {
    close(container as HTMLElement);
    return true;
  }
  if (!control) {
    const actions = closingActions(context);
    const closers = controls.filter((one) => container.contains(one) && actions.includes(one.dataset.action!));
    if (closers.length === 1) [control] = closers;
  }
  control?.click();
  return control !== undefined;
}
