import type { ManagerDef } from 'triptych-engine';
import { Particles } from 'triptych-engine/particles';
import { Environment, Light } from 'triptych-engine/shared';
import type { StoreApi } from 'zustand/vanilla';
import type { Outpost } from '../contract.ts';
import { bloom } from '../looks.ts';
import { qualities, type Settings } from '../store.ts';

export const createQualityManager = (settings: StoreApi<Settings>): ManagerDef<Outpost> => ({
  name: 'outpost.QualityManager',
  scope: 'game',
  actions: {
    'outpost.setQuality': { whilePaused: true, handler: ({ payload: quality }) => settings.setState({ quality }) },
  },
  init({ engine, own, registerProjection }) {
    registerProjection('outpost.quality', settings, ({ quality }, world) => {
      const chosen = qualities[quality];
      engine.setMaxPixelRatio(chosen.pixelRatio);
      world.set(world.find('sun')!, Light, { shadows: chosen.shadows });
      world.setResource(Environment, { bloom: chosen.bloom ? bloom : null });
      world.setResource(Particles, { density: chosen.particles });
    });
    own(() => engine.setMaxPixelRatio());
  },
});
