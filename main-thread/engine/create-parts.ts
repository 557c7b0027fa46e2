import { blame, fail } from '../../shared/errors/triptych-error.ts';
import { createActions } from '../actions/actions.ts';
import { createManagers } from '../managers/managers.ts';
import { NavigationManager, toVisit } from '../navigation/navigation-manager.ts';
import { replaceLast } from '../navigation/trail.ts';
import { createProjections } from '../projections/projections.ts';
import { createReadSources } from '../read-sources/read-sources.ts';
import { createSceneManager, type SceneManager } from '../scenes/scene-manager.ts';
import { createSceneRegistry } from '../scenes/scene-registry.ts';
import type { Report } from '../support/emitter.ts';
import { createFrameLoop } from '../support/frame-loop.ts';
import type { Platform } from '../threads/platform.ts';
import { createSimLink } from '../threads/sim-link.ts';
import { createPlayControl } from '../time/play-state.ts';
import { TimeManager } from '../time/time-manager.ts';
import { createBind } from '../ui/bindings.ts';
import { createMount } from '../ui/layers.ts';
import { createWorlds, type Worlds } from '../world/worlds.ts';
import type { GameManifest } from './define-game.ts';
import type { Engine } from './engine.ts';
import { createRegistrars } from './registrar.ts';

export type EngineParts = ReturnType<typeof createParts>;

interface PartsOptions {
  platform: Platform;
  games: readonly GameManifest[];
  engine(): Engine;
  startUp(): Promise<unknown> | undefined;
  report: Report;
}

/** Makes the parts of the main thread, and tells each what to do when another needs it. */
export function createParts({ platform, games, engine, startUp, report }: PartsOptions) {
  const gamesById = new Map(games.map((game) => [game.id, game]));
  if (gamesById.size < games.length) fail('DUPLICATE_NAME', 'Two of the `games` have the same id.');

  const frames = createFrameLoop(platform.clock, report);
  const sim = createSimLink(platform, report);
  const play = createPlayControl(sim, report);
  const time = new TimeManager(sim, play);
  const worlds: Worlds = createWorlds({
    sim,
    platform,
    report,
    onDispatch({ name, payload, wait }, world) {
      actions.dispatchFromSim(name, payload, world);
      if (!wait) return;
      // What the handler did to a store is part of what it did at once.
      projections.flush();
      world.send({ type: 'release' });
    },
  });

  const shared = { engine, worlds, frames, report };
  const actions = createActions({ ...shared, startUp, isPlaying: () => play.state === 'playing' });
  const sources = createReadSources({ ...shared, stores: () => gamesById.get(loader.stack.game ?? '')?.stores ?? {} });
  const projections = createProjections(shared);
  const createRegistrar = createRegistrars(actions, sources, projections);
  const managers = createManagers({ ...shared, createRegistrar });
  const bind = createBind({
    ...shared,
    sources,
    dispatch: actions.dispatch,
    isSettling: () => managers.starting || loader.scenes.isLoading,
  });
  const mount = createMount(platform.uiRoot, bind, engine);

  const registry = createSceneRegistry([...gamesById.keys()]);
  const loader: SceneManager = createSceneManager({
    ...shared,
    registry,
    onSwap: (scene) => void (navigation.trail = replaceLast(navigation.trail, toVisit(scene))),
    hooks: {
      onWorldSwap: () => time.markSceneLoad(),
      leaveGame: managers.leaveGame,
      leaveScene: managers.leaveScene,
      enterGame: managers.enterGame,
      enterScene(scene) {
        if (scene.world) actions.checkWorld(scene.world);
        managers.enterScene(scene);
        projections.flush();
      },
      mountUI: ({ id, def, params }) =>
        mount(def.ui, {
          extra: { params },
          report: (thrown) => report(blame(thrown, 'SCENE_FAILED', { kind: 'scene', name: id })),
        }),
      pause: play.hold,
    },
  });
  const navigation = new NavigationManager(loader);

  return {
    ...{ platform, report, frames, sim, play, time, worlds, actions, sources, projections },
    ...{ createRegistrar, managers, bind, mount, registry, loader, navigation },
  };
}
