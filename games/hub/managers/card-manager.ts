import type { ManagerDef, WorldHandle } from 'triptych-engine';
import { Camera, Mesh, Pickable, Transform } from 'triptych-engine/shared';
import { Emblem, Opens, type HubContract } from '../contract.ts';
import { card } from '../layout.ts';
import { arrange, type HubState, type HubStore } from '../store.ts';

const cameraDistance = 24;
/** Far enough in front of its card for an emblem to turn. */
const emblemDepth = 1.6;

function spawnCards({ layout, cards, raised }: HubState, world: WorldHandle): void {
  const { width, height } = layout;
  const { art } = card;
  const fov = (2 * Math.atan(height / 2 / cameraDistance) * 180) / Math.PI;
  // What is nearer to the camera looks farther from the middle.
  const inward = 1 - emblemDepth / cameraDistance;
  world.sync('hub.cards', [
    {
      key: 'camera',
      components: [Transform({ z: cameraDistance }), Camera({ fov, near: 5, minAspect: width / height })],
    },
    ...cards.flatMap(({ scene, x, y }, at) => {
      const link = [Opens({ scene }), Pickable({ action: 'hub.pick' })];
      const face = `hub.card ${scene}`;
      return [
        { key: face, components: [...link, Transform({ x, y }), Mesh({ geometry: face, material: 'unlit' })] },
        {
          // Its place is only `initial`, so a new layout needs a new entity.
          key: `${face} emblem ${x} ${y}`,
          initial: [Transform({ x: (x + art.x) * inward, y: (y + art.y) * inward, z: emblemDepth })],
          components: [
            ...link,
            Mesh({ geometry: `hub.emblem ${scene}`, material: 'hub.emblem' }),
            Emblem({ size: art.width * 0.28, phase: at * 2, raised: scene === raised }),
          ],
        },
      ];
    }),
  ]);
}

/** Spawns a card for each game in the catalog, and opens the one that is tapped. */
export const createCardManager = (store: HubStore): ManagerDef<HubContract> => ({
  name: 'hub.CardManager',
  scenes: ['hub/home'],
  actions: {
    async 'hub.pick'({ payload, world, engine }) {
      const link = world.get(payload.entity, Opens);
      if (link) await engine.navigation.loadScene(link.scene);
    },
  },
  init(ctx) {
    ctx.watch('isPortrait', (portrait) => store.setState(arrange(portrait ? 'portrait' : 'landscape'), true));
    ctx.registerProjection('hub.cards', store, spawnCards);
  },
});
