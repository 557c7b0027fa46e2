import { Group, type Scene } from 'three';
import type { SceneAssets } from '../../shared/assets/assets.ts';
import { findRenderPart } from '../../shared/assets/find-asset.ts';
import { defineComponent } from '../../shared/components/define-component.ts';
import type { Resource } from '../../shared/components/define-resource.ts';
import { fail, listNames } from '../../shared/errors/triptych-error.ts';
import type { Frame } from '../../shared/frames/frame.ts';
import { readSection, sectionKey } from '../../shared/frames/plugin-sections.ts';
import { renderKeys, renderResourceKey } from '../../shared/frames/render-sections.ts';
import type { MeshSpecs } from '../../shared/meshes/mesh-specs.ts';
import type { Section } from '../../shared/plugins/channels.ts';
import type { RenderPluginContext, SectionReader } from '../api/render-context.ts';
import { createNodeRecords } from '../frames/node-records.ts';
import { readSharedEntities } from '../frames/shared-entities.ts';
import { watchSections } from '../frames/watch-sections.ts';
import { createWorldClock } from '../frames/world-clock.ts';
import { buildGeometry } from '../resources/geometries/build-geometry.ts';
import { setLayers } from './layers.ts';
import type { WorldCamera } from './world-camera.ts';
import type { RenderServices, WorldPart } from './world-part.ts';

/** Keeps up to date the context that a world's plugins, scene hook and render systems share. */
export interface WorldContext extends WorldPart {
  readonly context: RenderPluginContext;
  /** The ids of the world's game and scene. */
  readonly origin: { game: string; scene: string };
  /** Whether the world's time differs between the frame's two ticks. */
  readonly isTimePassing: boolean;
  /** Whether the world's time has changed since the frame before. */
  readonly ticked: boolean;
  /** Seconds of the world's time between the last picture and this one. */
  readonly delta: number;
  /** Whether some code has asked for another picture. */
  readonly invalid: boolean;
  /** Sets the moment that the context describes, with no picture to follow. */
  setBlend(blend: number): void;
}

/** Something in the frame that plugins or a game's code read. */
interface FrameInput {
  /** Reads the newest frame, and returns whether anything changed. */
  update(): boolean;
  readonly moving?: boolean;
}

const poseOnly = defineComponent('Pose');

export function createWorldContext(
  frame: Frame,
  world: number,
  scene: Scene,
  worldCamera: WorldCamera,
  { renderer, assets: store }: RenderServices,
): WorldContext {
  const keys = renderKeys(world);
  const assets = frame.value(keys.assets) as SceneAssets;
  const clock = createWorldClock(frame, world);
  const socketRecords = createNodeRecords(frame, keys.sockets, poseOnly);
  const sockets = new Map<string, Group>();
  /** What some code has asked to read. Nothing else in the frame is looked at, or causes a picture. */
  const inputs: FrameInput[] = [];
  const inputsByName = new Map<string, FrameInput>();
  const time = { blend: 1, now: clock.at(1), drawn: clock.at(1) };

  function input<Input extends FrameInput>(name: string, create: () => Input): Input {
    if (!inputsByName.has(name)) {
      const made = create();
      made.update();
      inputs.push(made);
      inputsByName.set(name, made);
    }
    return inputsByName.get(name) as Input;
  }

  function createSectionReader<Content>(section: Section<Content>): SectionReader<Content> & FrameInput {
    if (section.to === 'main') fail('NOT_PUBLISHED', `Section "${section.name}" is sent only to main. Make it 'both'.`);
    const key = sectionKey(world, section.name);
    const hasChanged = watchSections(frame, [key]);
    const reader = {
      value: section.initial,
      changed: true,
      update(): boolean {
        reader.value = readSection(frame, key, section);
        return (reader.changed = hasChanged());
      },
    };
    return reader;
  }

  function placeSocket(group: Group, name: string): void {
    // An async hook may ask for a socket after its world has left the frame.
    const record = (frame.value(keys.socketNames) as string[] | undefined)?.indexOf(name) ?? -1;
    group.visible = record >= 0;
    if (record >= 0) socketRecords.place(record, group, time.blend);
  }

  const context: RenderPluginContext = {
    scene,
    renderer,
    assets,
    get camera() {
      return worldCamera.camera;
    },
    get time() {
      return time.now;
    },
    get blend() {
      return time.blend;
    },
    invalidate: () => void (part.invalid = true),
    setLayers,
    texture: (name) => store.texture(assets, name)!,
    model: (name) => store.model(assets, name),
    asset: (name) => store.get(findRenderPart(assets, name).id, 'data') as never,
    createGeometry(name) {
      const { geometries } = frame.value(keys.meshSpecs) as MeshSpecs;
      if (Object.hasOwn(geometries, name)) return buildGeometry(geometries[name]);
      return fail('UNKNOWN_LOOK', `There is no geometry "${name}". Known: ${listNames(Object.keys(geometries))}.`);
    },
    resource<T extends object>({ name, initial, published }: Resource<T>) {
      if (!published)
        fail('NOT_PUBLISHED', `Render code cannot read ${name}. Give defineResource \`published: true\`.`);
      const key = renderResourceKey(world, name);
      input(key, () => ({ update: watchSections(frame, [key]) }));
      return (frame.value(key) ?? initial) as T;
    },
    section(section) {
      if (section?.kind !== 'section') fail('BAD_ARGUMENT', '`section` takes what defineSection returns.');
      return input(`section ${section.name}`, () => createSectionReader(section));
    },
    entities(component) {
      if (!component?.spec) fail('BAD_ARGUMENT', '`entities` takes a component.');
      return input(`component ${component.spec.name}`, () => readSharedEntities(frame, world, component, time));
    },
    socket(name) {
      if (!sockets.has(name)) {
        input(keys.sockets, () => socketRecords);
        const group = new Group();
        sockets.set(name, group);
        scene.add(group);
        placeSocket(group, name);
      }
      return sockets.get(name)!;
    },
  };

  const part = {
    context,
    origin: frame.value(keys.origin) as WorldContext['origin'],
    isTimePassing: false,
    ticked: false,
    delta: 0,
    invalid: false,
    get moving() {
      return inputs.some(isMoving);
    },
    update() {
      part.ticked = clock.update();
      part.isTimePassing = clock.moving;
      let changed = false;
      for (let i = 0; i < inputs.length; i++) if (inputs[i].update()) changed = true;
      return changed;
    },
    setBlend(blend: number) {
      time.blend = blend;
      time.now = clock.at(blend);
    },
    prepare(blend: number) {
      part.setBlend(blend);
      part.delta = Math.max(0, time.now - time.drawn);
      part.invalid = false;
      time.drawn = time.now;
      sockets.forEach(placeSocket);
    },
  };
  return part;
}

const isMoving = (input: FrameInput): boolean => input.moving === true;
