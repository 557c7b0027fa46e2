import { findAsset } from '../../shared/assets/find-asset.ts';
import { quat } from '../../shared/math/quat.ts';
import { vec3 } from '../../shared/math/vec3.ts';
import { checkSoundOptions, toSoundPosition } from '../../shared/sounds.ts';
import type { ManagerContext, ManagerDef } from '../managers/manager.ts';
import type { LoadedScene } from '../scenes/scene.ts';
import type { FrameLoop } from '../support/frame-loop.ts';
import type { Undo } from '../support/undo.ts';
import type { PlayControl } from '../time/play-state.ts';
import type { Tracked } from '../world/tracker.ts';
import type { WorldLink } from '../world/worlds.ts';
import type { Audio, MusicOptions, PlayOptions, Sound } from './audio.ts';
import { Playback } from './playback.ts';
import type { Speaker } from './speaker.ts';

/** Past this, a new sound takes the place of the oldest that is neither a loop nor music. */
const maxVoices = 64;

interface Playing {
  scene: LoadedScene;
  whilePaused: boolean;
  /** For a sound with a place. */
  world?: WorldLink;
  follows?: Tracked;
}

interface AudioOptions {
  speaker: Speaker;
  /** Bottom first. */
  scenes(): readonly LoadedScene[];
  play: PlayControl;
  frames: FrameLoop;
}

export class AudioManager implements Audio, ManagerDef {
  readonly name = 'AudioManager';
  readonly scope = 'app';
  readonly #options: AudioOptions;
  readonly #playing = new Map<Playback, Playing>();
  readonly #volumes = new Map<string, number>();
  readonly #position = vec3.create();
  readonly #rotation = quat.create();
  #music: Playback | undefined;
  #stopFollowing: Undo | undefined;

  readonly actions: ManagerDef['actions'] = {
    'engine.setVolume': {
      whilePaused: true,
      handler: ({ payload }) => {
        const { bus, volume } = (typeof payload === 'number' ? { volume: payload } : { ...payload! }) as VolumeChange;
        this.setVolume(bus ?? 'master', volume);
      },
    },
  };

  constructor(options: AudioOptions) {
    this.#options = options;
  }

  init(ctx: ManagerContext): void {
    const soundAll = (): void => [...this.#playing.keys()].forEach((playback) => this.#sound(playback));
    this.#options.speaker.onUnlock(soundAll);
    ctx.own(this.#options.play.on('change', soundAll));
    ctx.own(this.#options.play.on('sleep', soundAll));
    ctx.registerReadSource('audioUnlocked', () => this.unlocked);
    ctx.registerReadSource('volumes', () => ({
      master: 1,
      effects: 1,
      music: 1,
      ...Object.fromEntries(this.#volumes),
    }));
  }

  get unlocked(): boolean {
    return this.#options.speaker.unlocked;
  }

  play(name: string, options: PlayOptions = {}): Sound {
    return this.#playIn(this.#options.scenes(), name, options);
  }

  playFromSim(world: WorldLink, name: string, options: PlayOptions): void {
    const scenes = this.#options.scenes().filter((scene) => scene.world === world);
    this.#playIn(scenes, name, { ...options, whilePaused: false });
  }

  /** Plays a sound of the topmost of these scenes that has it. */
  #playIn(scenes: readonly LoadedScene[], name: string, options: PlayOptions): Playback {
    checkSoundOptions(options);
    const { bus = 'effects', volume = 1, rate = 1, loop = false, fadeIn = 0, radius = 10, at } = options;
    const { scene, id } = findSound(scenes, name);
    const world = at === undefined ? undefined : scenes.at(-1)?.shownWorld;
    const position = at === undefined || typeof at === 'number' ? vec3.create() : toSoundPosition(at);
    const settings = { name, bus, volume, rate, loop, fadeIn, place: world && { position, radius } };
    const playback = new Playback(id, settings, () => this.#forget(playback));

    if (this.#playing.size >= maxVoices) [...this.#playing.keys()].find(isPassing)?.stop();
    const silent = !this.unlocked || this.#options.play.asleep;
    if (this.#playing.size >= maxVoices || (isPassing(playback) && silent)) {
      playback.stop();
      return playback;
    }
    const whilePaused = options.whilePaused ?? (isPassing(playback) && this.#options.play.state !== 'playing');
    const follows = typeof at === 'number' ? world?.tracker.track(at) : undefined;
    this.#playing.set(playback, { scene, whilePaused, world, follows });
    if (world) this.#stopFollowing ??= this.#options.frames.each(() => this.#follow());
    this.#sound(playback);
    return playback;
  }

  playMusic(name: string, { fade = 1, loop = true, ...options }: MusicOptions = {}): void {
    const scenes = this.#options.scenes();
    if (this.#music?.asset === findSound(scenes, name).id) return;
    const music = this.#playIn(scenes, name, { ...options, loop, bus: 'music', fadeIn: this.#music ? fade : 0 });
    this.stopMusic({ fade });
    if (this.#playing.has(music)) this.#music = music;
  }

  stopMusic({ fade = 1 } = {}): void {
    this.#music?.stop({ fade });
  }

  setVolume(bus: string, volume: number): void {
    checkSoundOptions({ bus: bus ?? '', volume: volume ?? NaN });
    this.#volumes.set(bus, volume);
    this.#options.speaker.setBusVolume(bus, volume);
  }

  getVolume(bus: string): number {
    return this.#volumes.get(bus) ?? 1;
  }

  /** Ends a scene's sounds. Its music passes to a scene on the stack that has the same. */
  leaveScene(left: LoadedScene): void {
    for (const [playback, playing] of this.#playing) {
      if (playing.scene !== left && !(left.world && playing.world === left.world)) continue;
      const hasIt = ({ assets }: LoadedScene): boolean => Object.values(assets).some(({ id }) => id === playback.asset);
      const heir = playback === this.#music && this.#options.scenes().findLast(hasIt);
      if (heir) playing.scene = heir;
      else playback.stop({ fade: 0.1 });
    }
  }

  #sound(playback: Playback): void {
    const playing = this.#playing.get(playback);
    if (!playing || !this.#place(playback, playing)) return;
    const { speaker, play } = this.#options;
    playback.sound(speaker, play.asleep || (!playing.whilePaused && play.state !== 'playing'));
  }

  /** Brings a sound's place and the listener up to date, and says whether its place is known. */
  #place(playback: Playback, { world, follows }: Playing): boolean {
    if (!world) return true;
    world.tracker.cameraPose(this.#position, this.#rotation);
    this.#options.speaker.setListener(this.#position, this.#rotation);
    if (!follows) return true;
    const { position } = playback.settings.place!;
    const state = follows.locate(position);
    if (state === 'gone' && (playback.settings.loop || !playback.voice)) playback.stop({ fade: 0.1 });
    else playback.voice?.setPosition(position);
    return state !== 'pending';
  }

  #follow(): void {
    let any = false;
    for (const [playback, { world }] of this.#playing) {
      if (world) this.#sound(playback);
      any ||= world !== undefined;
    }
    if (any) return;
    this.#stopFollowing?.();
    this.#stopFollowing = undefined;
  }

  #forget(playback: Playback): void {
    this.#playing.get(playback)?.follows?.release();
    this.#playing.delete(playback);
    if (playback === this.#music) this.#music = undefined;
  }
}

export interface VolumeChange {
  bus?: string;
  volume: number;
}

const isPassing = ({ settings }: Playback): boolean => !settings.loop && settings.bus !== 'music';

function findSound(scenes: readonly LoadedScene[], name: string): { scene: LoadedScene; id: number } {
  const { id } = findAsset(Object.assign({}, ...scenes.map(({ assets }) => assets)), name, 'sound');
  return { scene: scenes.findLast(({ assets }) => assets[name]?.id === id)!, id };
}
