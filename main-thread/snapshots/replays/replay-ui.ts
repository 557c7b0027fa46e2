import type { UI } from '../../api/ui.ts';
import { createElement } from '../../support/create-element.ts';

const barStyle =
  'display:flex;align-items:center;gap:12px;box-sizing:border-box;width:min(380px,100% - 24px);padding:6px 6px 6px 18px;' +
  'border-radius:28px;background:#10131ae6;color:#fff;font:600 15px system-ui,sans-serif';
const stopStyle =
  'min-height:44px;padding:0 20px;border:0;border-radius:22px;background:#fff;color:#10131a;font:inherit;cursor:pointer;' +
  'outline-offset:2px';

/** A label, a progress bar and Stop. Escape and a gamepad's B stop the replay too. */
export const defaultReplayUI: UI = (root, { engine }) => {
  // The cover is focusable so that Escape still arrives here after a click on the picture.
  const cover = createElement(
    root,
    'div',
    'position:absolute;inset:0 0 max(16px,env(safe-area-inset-bottom));display:grid;place-items:end center;outline:none',
  );
  cover.tabIndex = -1;
  cover.addEventListener('keydown', (event) => {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    void engine.dispatch('engine.stopReplay');
  });

  const bar = createElement(cover, 'div', barStyle);
  bar.setAttribute('role', 'group');
  bar.setAttribute('aria-label', 'Replay');
  bar.append('Replay');
  const progress = createElement(bar, 'progress', 'flex:1;width:0;accent-color:#fff');
  progress.setAttribute('aria-label', 'Replay progress');
  const stop = createElement(bar, 'button', stopStyle);
  Object.assign(stop, { type: 'button', textContent: 'Stop', autofocus: true });
  Object.assign(stop.dataset, { action: 'engine.stopReplay', back: '' });
  return engine.watch('engine.replayProgress', (value) => (progress.value = Number(value ?? 1)));
};
