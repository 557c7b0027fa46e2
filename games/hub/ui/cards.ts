import type { UI } from 'triptych-engine';
import { Opens, type HubContract } from '../contract.ts';
import type { HubStore } from '../store.ts';
import html from './cards.html?raw';
import './hub.css';

/** The cards' text, and which card has the pointer or the focus. */
export const cards =
  (store: HubStore): UI<HubContract> =>
  (root, { engine, signal }) => {
    root.innerHTML = html;
    const page = root.ownerDocument.body;

    function raise(scene: string | undefined): void {
      if (signal.aborted || scene === store.getState().raised) return;
      store.setState({ raised: scene });
      page.style.cursor = scene ? 'pointer' : '';
    }

    async function followPointer(event: PointerEvent): Promise<void> {
      const hit = await engine.raycast(event, { onlyPickable: true });
      raise(engine.world.get(hit?.entity, Opens)?.scene);
    }

    page.addEventListener('pointermove', (event) => void followPointer(event), { signal });
    root.addEventListener('focusin', ({ target }) => raise((target as HTMLButtonElement).value), { signal });
    return () => page.style.removeProperty('cursor');
  };
