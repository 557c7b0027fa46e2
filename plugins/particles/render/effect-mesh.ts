import {
  BufferGeometry,
  Color,
  CustomBlending,
  Mesh,
  OneFactor,
  ShaderMaterial,
  SrcAlphaFactor,
  UniformsLib,
  UniformsUtils,
  Vector4,
  ZeroFactor,
  type IUniform,
} from 'three';
import type { RenderPluginContext } from 'triptych-engine/render';
import type { EffectShape } from '../effect.ts';
import { maxCurveLength, type PlainEffect } from '../sections.ts';
import { fragmentShader, shapeTypes, verticesPerParticle, vertexShader } from './shaders.ts';

type Uniforms = Record<string, IUniform>;

/** All the particles of one effect, as one draw call. */
export interface EffectMesh {
  show(firstEmission: number, emissions: number, particles: number): void;
  dispose(): void;
}

/** Light is added and alpha is not, or a spark would be a dark square where the page shows through the canvas. */
const additive = {
  blending: CustomBlending,
  blendSrc: SrcAlphaFactor,
  blendDst: OneFactor,
  blendSrcAlpha: ZeroFactor,
  blendDstAlpha: OneFactor,
} as const;

/** @param shared The uniforms that are the same for all of a world's effects. */
export function createEffectMesh(context: RenderPluginContext, effect: PlainEffect, shared: Uniforms): EffectMesh {
  const addsLight = effect.blending === 'additive';
  const texture = effect.texture ? context.texture(effect.texture) : undefined;
  const own = { firstEmission: { value: 0 }, emissionCount: { value: 0 }, viewHeight: { value: 1 } };
  const material = new ShaderMaterial({
    name: `particles ${effect.name}`,
    vertexShader,
    fragmentShader,
    // All else is a uniform, so a game's effects share two programs at most.
    defines: { TEXTURED: texture !== undefined },
    uniforms: {
      ...UniformsUtils.clone(UniformsLib.fog),
      ...shared,
      ...own,
      ...effectUniforms(effect),
      ...(texture && { sprite: { value: texture }, spriteTransform: { value: texture.matrix } }),
    },
    fog: true,
    transparent: true,
    depthWrite: false,
    ...(addsLight && additive),
  });

  // It has no attributes: the shader tells the particle and its corner from the vertex's number.
  const geometry = new BufferGeometry();
  const mesh = new Mesh(geometry, material);
  const viewport = new Vector4();
  mesh.name = material.name;
  mesh.visible = false;
  mesh.frustumCulled = false;
  mesh.matrixAutoUpdate = false;
  // After see-through meshes, and fire after smoke, which would otherwise dim it.
  mesh.renderOrder = addsLight ? 2 : 1;
  mesh.onBeforeRender = (renderer) => void (own.viewHeight.value = renderer.getCurrentViewport(viewport).height);
  context.setLayers(mesh, effect.layers);
  context.scene.add(mesh);

  return {
    show(firstEmission, emissions, particles) {
      own.firstEmission.value = firstEmission;
      own.emissionCount.value = emissions;
      geometry.setDrawRange(0, particles * verticesPerParticle);
      mesh.visible = particles > 0;
    },
    dispose() {
      mesh.removeFromParent();
      geometry.dispose();
      material.dispose();
    },
  };
}

function effectUniforms(effect: PlainEffect): Uniforms {
  const { shape, color, intensity, opacity, sizeOverLife, sheet } = effect;
  const [colorKeys, amountKeys] = [new Float32Array(3 * maxCurveLength), new Float32Array(3 * maxCurveLength)];
  color.forEach((hex, key) => new Color(hex).toArray(colorKeys, 3 * key));
  [intensity, opacity, sizeOverLife].forEach((curve, lane) =>
    curve.forEach((value, key) => (amountKeys[3 * key + lane] = value)),
  );
  const values = {
    shape: shapeTypes.indexOf(shape.type),
    shapeSize: sizeOf(shape),
    lifeRange: effect.life,
    speedRange: effect.speed,
    sizeRange: effect.size,
    spinRange: effect.spin,
    spins: effect.spins,
    gravity: effect.gravity,
    drag: effect.drag,
    stretch: effect.stretch,
    beam: effect.beam,
    colorKeys,
    amountKeys,
    keyCounts: [intensity.length, opacity.length, sizeOverLife.length, color.length],
    sheet: [sheet.columns, sheet.rows],
    randomFrame: sheet.frame === 'random',
    addsLight: effect.blending === 'additive',
  };
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }]));
}

function sizeOf(shape: EffectShape): readonly number[] {
  switch (shape.type) {
    case 'point':
      return [0, 0, 0];
    case 'cone':
      return [shape.radius ?? 0, shape.angle, 0];
    case 'box':
      return shape.size;
    case 'line':
      return [shape.length, 0, 0];
    default:
      return [shape.radius, 0, 0];
  }
}
