import { fail } from '../../../shared/errors/triptych-error.ts';
import type { Answers } from '../../../shared/inspection/questions.ts';
import type { Worlds } from '../../world/worlds.ts';
import { ask } from '../ask.ts';
import { createList, make, setText } from '../dom.ts';
import { formatCount } from '../format.ts';
import type { Tab } from '../tabs.ts';
import { createFields } from './fields.ts';
import { createWorldChoice } from './world-choice.ts';

export function createResourcesTab(worlds: Worlds): Tab {
  const worldChoice = createWorldChoice(worlds);
  const cards = make('div');

  async function write(name: string, values: object): Promise<unknown> {
    const world = worldChoice.current();
    const resource = await ask(world, { about: 'definition', name });
    if (!world || !resource) fail('NO_WORLD', `The world that had ${name} is gone.`);
    return world.request({ type: 'setResource', resource, values });
  }

  const show = createList<{ name: string; view: Answers['resource'] }>(
    cards,
    ({ name }) => name,
    ({ name }) => {
      const card = createFields(name, (values) => write(name, values));
      const more = card.element.appendChild(make('p.hint'));
      return {
        element: card.element,
        show({ view }) {
          card.show(view?.fields ?? []);
          setText(more, view?.omitted ? `and ${formatCount(view.omitted)} more fields` : '');
        },
      };
    },
  );

  return {
    title: 'Resources',
    content: [worldChoice.element, cards],
    async refresh() {
      const world = worldChoice.current();
      const names = (await ask(world, { about: 'resources' })) ?? [];
      const views = await Promise.all(names.map((name) => ask(world, { about: 'resource', name })));
      show(names.map((name, i) => ({ name, view: views[i] })));
    },
  };
}
