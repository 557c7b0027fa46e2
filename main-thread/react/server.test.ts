import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { Triptych } from 'triptych-engine/react';
import { expect, it, vi } from 'vitest';

it('renders its box and its fallback on a server, and starts nothing', () => {
  const sim = vi.fn();
  const game = createElement(Triptych, { games: [], sim, className: 'game', fallback: 'Soon' }, 'Ready');
  expect(renderToString(game)).toBe('<div class="game"></div>Soon');
  expect(sim).not.toHaveBeenCalled();
});
