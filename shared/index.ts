export { toHex, type Color } from './color.ts';
export { Camera, FirstPersonCamera, FollowCamera, OrbitCamera, ThirdPersonCamera } from './components/cameras.ts';
export { Debug } from './components/debug.ts';
export { defineComponent, type Component, type ComponentInit } from './components/define-component.ts';
export { defineResource, type Resource } from './components/define-resource.ts';
export {
  Environment,
  Hidden,
  Light,
  Mesh,
  Pickable,
  Socket,
  Tint,
  type BloomSettings,
  type PickEvent,
} from './components/drawing.ts';
export type { Entity, EntityRef } from './components/entity-ref.ts';
export { Name, Published, Synced } from './components/identity.ts';
export {
  Animator,
  Attachment,
  Model,
  type BlendOptions,
  type ClipEndEvent,
  type ClipEvent,
  type PlayOptions,
} from './components/models.ts';
export { ModelNode } from './components/levels.ts';
export { Parent, Transform, Velocity } from './components/spatial.ts';
export { Trigger, Triggerable } from './components/triggers.ts';
export { CameraLayers, RenderLayers, Viewport } from './components/views.ts';
export { withColors, type ColorComponent } from './components/with-colors.ts';
export type { Contract } from './contract.ts';
export type { ErrorCode } from './errors/codes.ts';
export { TriptychError } from './errors/triptych-error.ts';
export type { GeometrySpec, MaterialSpec } from './meshes/mesh-specs.ts';
export type { ModelSpec } from './meshes/model-spec.ts';
export type { ShaderMaterialSpec } from './meshes/shader-material.ts';
export { portable } from './math/portable.ts';
export { quat, type Quat } from './math/quat.ts';
export { clamp, damp, lerp } from './math/scalar.ts';
export { vec3, type Vec3 } from './math/vec3.ts';
export {
  defineCommand,
  defineEvent,
  defineSection,
  type ArraySection,
  type PluginCommand,
  type PluginEvent,
  type Section,
} from './plugins/channels.ts';
export type { ReplayResult } from './snapshots/recorded.ts';
export type { TransitionOptions } from './transitions.ts';
