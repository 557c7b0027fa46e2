import { attempt, type Report } from '../support/emitter.ts';
import type { Input } from './input.ts';

/** Keeps the player's bindings in `localStorage`. A text that cannot be read is reported, and set aside unharmed. */
export function storeBindings(input: Input, key: string, report: Report): void {
  let unread: string | null = null;
  attempt(() => {
    unread = localStorage.getItem(key);
    if (unread !== null) input.loadBindings(unread);
    unread = null;
  }, report);

  input.on('rebind', () => {
    if (unread !== null) localStorage.setItem(`${key}.unread`, unread);
    unread = null;
    localStorage.setItem(key, input.saveBindings());
  });
}
