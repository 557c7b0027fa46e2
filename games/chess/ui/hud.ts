import type { UI } from 'triptych-engine';
import type { ChessContract } from '../contract.ts';
import type { ChessStore } from '../store.ts';
import css from './hud.css?inline';
import html from './hud.html?raw';

export const hud =
  (store: ChessStore): UI<ChessContract> =>
  (root) => {
    root.innerHTML = `<style>${css}</style>${html}`;
    const observer = new ResizeObserver(([{ contentRect }]) =>
      store.setState({ portrait: contentRect.height >= contentRect.width }),
    );
    observer.observe(root.lastElementChild!);
    return () => observer.disconnect();
  };
