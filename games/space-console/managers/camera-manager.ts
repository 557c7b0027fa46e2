import type { ManagerContext, ManagerDef, UIActions } from 'triptych-engine';
import { createStore } from 'zustand/vanilla';
import { distances, Orders, type SpaceConsole } from '../contract.ts';
import { toSetting } from './setting.ts';

/** Owns how far away the camera is. Each scene has a new world, but this lasts as long as the game does. */
export class CameraManager implements ManagerDef<SpaceConsole> {
  readonly name = 'space-console.CameraManager';
  readonly scope = 'game';
  readonly #store = createStore(() => ({ distance: distances.usual }));

  readonly actions: UIActions<SpaceConsole> = {
    'space-console.setDistance': ({ payload }) => {
      this.#store.setState({ distance: toSetting('distance', payload, distances.min, distances.max) });
    },
  };

  init(ctx: ManagerContext<SpaceConsole>): void {
    ctx.registerReadSource('space-console.distance', () => this.#store.getState().distance);
    ctx.registerProjection('space-console.distance', this.#store, (state, world) => world.setResource(Orders, state));
  }

  dispose(): void {
    this.#store.setState(this.#store.getInitialState());
  }
}
