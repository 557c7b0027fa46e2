const keys = [
  ['KeyW', 'ArrowUp'],
  ['KeyA', 'ArrowLeft'],
  ['KeyS', 'ArrowDown'],
  ['KeyD', 'ArrowRight'],
];

/** Reads the keys that are held in an element as a stick, as the engine's input map does. */
export function listenForStick(element: HTMLElement, signal: AbortSignal): () => { x: number; y: number } {
  const held = new Set<string>();

  function press(event: KeyboardEvent): void {
    if (!keys.flat().includes(event.code) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    held.add(event.code);
  }

  element.addEventListener('keydown', press, { signal });
  element.addEventListener('keyup', ({ code }) => held.delete(code), { signal });
  element.addEventListener('blur', () => held.clear(), { signal });

  return () => {
    const [up, left, down, right] = keys.map((codes) => Number(codes.some((code) => held.has(code))));
    const length = Math.hypot(right - left, up - down) || 1;
    return { x: (right - left) / length, y: (up - down) / length };
  };
}
