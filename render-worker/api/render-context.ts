import type { BufferGeometry, Camera, Object3D, Scene, Texture, WebGLRenderer } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import type { SceneAssets } from '../../shared/assets/assets.ts';
import type { ComponentType } from '../../shared/components/define-component.ts';
import type { Resource } from '../../shared/components/define-resource.ts';
import type { Columns, Schema } from '../../shared/components/fields.ts';
import type { Section } from '../../shared/plugins/channels.ts';

/** One world as three.js objects. Those that the engine put in `scene` are its own; add to them, but change none. */
export interface RenderContext {
  readonly scene: Scene;
  /** Where the engine has placed it for this picture. In a world with several views, it is the one about to be drawn. */
  readonly camera: Camera;
  readonly renderer: WebGLRenderer;
  /** The world's time at this picture, between two ticks, in seconds. */
  readonly time: number;
  /** A resource that is `published`, as of the last tick. */
  resource<T extends object>(resource: Resource<T>): Readonly<T>;
  /** An object that moves with the entity that has `Socket(name)`, and is hidden while there is none. */
  socket(name: string): Object3D;
  /** One of the scene's textures. It is the engine's to dispose of. */
  texture(name: string): Texture;
  /** Puts a child of `scene`, with its descendants, in the render layers that are named, as `RenderLayers` does an entity. */
  setLayers(object: Object3D, names: string): void;
  /** Asks for another picture, though the world stands still. */
  invalidate(): void;
}

/** What takes an entity's pose: an `Object3D`, or any object with these three members. */
export type PoseTarget = Pick<Object3D, 'position' | 'quaternion' | 'scale'>;

/** A section of the newest frame. */
export interface SectionReader<Content> {
  /** An array is a view into the frame: read it in a hook, and keep neither it nor a part of it. */
  readonly value: Content;
  /** In `update`: whether the value is new with this frame, as it is when the world's code first asks for it. */
  readonly changed: boolean;
}

/**
 * The entities that have a component, in rows from 0 to `count - 1`, less those that are hidden. An entity's row
 * changes as others come and go. The arrays are views into the frame: take them from here in each hook.
 */
export interface SharedEntities<S extends Schema = Schema> {
  readonly count: number;
  /** Each row's `EntityRef`. */
  readonly refs: Float64Array;
  /** The component's fields as of the last tick, by row, laid out as `world.columns` has them. Strings are here too. */
  readonly fields: Columns<S> & { readonly [F in keyof S as S[F] extends 'string' ? F : never]: readonly string[] };
  /** In `update`: whether any row or field is new with this frame. Poses do not count. */
  readonly changed: boolean;
  /** An entity's row, or -1. */
  rowOf(ref: number): number;
  /** In `beforeDraw`: gives `target` the world pose at which a row's entity is drawn, blended between two ticks. */
  place(row: number, target: PoseTarget): void;
}

/**
 * What a plugin's render half can reach in one world. The engine draws the world again whenever a section, a component
 * or a resource that was asked for here has changed, and on every frame while such entities move.
 */
export interface RenderPluginContext extends RenderContext {
  /** How far this picture is from the previous tick (0) to the last one (1). It can run a little past both ends. */
  readonly blend: number;
  /** What the scene has loaded, by name. */
  readonly assets: SceneAssets;
  /** Reads a section that is sent to `'render'` or `'both'`. Call it once, and keep what it returns. */
  section: <Content>(section: Section<Content>) => SectionReader<Content>;
  /** Reads a component that a sim half lists in `sharedWithRender`. Call it once, and keep what it returns. */
  entities: <S extends Schema>(component: ComponentType<S>) => SharedEntities<S>;
  /**
   * One of the scene's models, as three's loader gives it. It is the engine's: change none of it and dispose of none.
   * It is `undefined` only in a world that is ending, whose assets have been freed.
   */
  model: (name: string) => GLTF | undefined;
  /**
   * The `render` part of an asset of a plugin's own kind. Worlds share it, so it must not be changed. Like a model, it is
   * `undefined` only in a world that is ending.
   */
  asset: <Data = unknown>(name: string) => Data | undefined;
  /** Builds a geometry that a `Mesh` can name. It is the caller's to dispose of. */
  createGeometry: (name: string) => BufferGeometry;
}
