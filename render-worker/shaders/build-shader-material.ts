import { Color, Material, ShaderMaterial, UniformsLib, UniformsUtils, type IUniform } from 'three';
import { fail } from '../../shared/errors/triptych-error.ts';
import type { PlainShaderMaterial, UniformValue } from '../../shared/looks/shader-material.ts';
import type { ShaderDef } from '../extensions/define-render.ts';
import type { FindTexture } from '../looks/apply-textures.ts';
import { defaultVertexShader } from './default-vertex-shader.ts';

/** What the engine feeds a custom material, kept in its `userData`. */
export interface ShaderFeeds {
  spec: PlainShaderMaterial;
  uniforms: Record<string, IUniform>;
  readsTime: boolean;
}

export const feedsOf = (material: Material): ShaderFeeds | undefined => material.userData.feeds;

export function buildShaderMaterial(
  spec: PlainShaderMaterial,
  shader: ShaderDef,
  vertexColors: boolean,
  texture: FindTexture,
): Material {
  const material = typeof shader === 'function' ? shader() : fromParameters(shader, spec, vertexColors);
  if (!(material instanceof Material)) fail('BAD_VALUE', `Shader "${spec.shader}" must return a three.js material.`);

  const uniforms: ShaderFeeds['uniforms'] = { worldTime: { value: 0 } };
  for (const [name, value] of Object.entries(spec.uniforms ?? {}))
    uniforms[name] = { value: toUniform(name, value, texture) };
  for (const { name, width } of spec.fedUniforms) uniforms[name] = { value: width === 1 ? 0 : new Float32Array(width) };

  // Added as it compiles, which serves three's own materials too, if the game has patched them to want any.
  const ownPatch = material.onBeforeCompile.bind(material);
  const ownKey = material.customProgramCacheKey();
  const feeds: ShaderFeeds = { spec, uniforms, readsTime: false };
  material.customProgramCacheKey = () => `${spec.shader} ${ownKey}`;
  material.onBeforeCompile = (program, renderer) => {
    ownPatch(program, renderer);
    Object.assign(program.uniforms, uniforms);
    feeds.readsTime = /\bworldTime\b/.test(program.vertexShader + program.fragmentShader);
  };
  material.name = spec.shader;
  Object.assign(material.userData, { feeds, castShadows: spec.castShadows });
  return material;
}

/** A shadow must have the shape that a custom vertex shader gives, so it is cast with that shader too. */
export function casterOf(material: Material, patch: (caster: Material) => Material): (() => Material) | undefined {
  if (!(material instanceof ShaderMaterial)) return undefined;
  const { vertexShader, defines } = material;
  const uniforms = { ...material.uniforms, ...feedsOf(material)?.uniforms };
  const fragmentShader = 'void main() { gl_FragColor = vec4(1.0); }';
  return () => patch(new ShaderMaterial({ vertexShader, fragmentShader, defines, uniforms }));
}

function fromParameters(
  shader: Exclude<ShaderDef, Function>,
  spec: PlainShaderMaterial,
  vertexColors: boolean,
): Material {
  if (!shader.fragmentShader) fail('BAD_VALUE', `Shader "${spec.shader}" needs a \`fragmentShader\`.`);
  const { fog, lights, uniforms = {} } = shader;
  return new ShaderMaterial({
    vertexColors,
    vertexShader: defaultVertexShader(spec.attributes),
    ...shader,
    // Copied, as several materials may use one shader.
    uniforms: UniformsUtils.merge([fog ? UniformsLib.fog : {}, lights ? UniformsLib.lights : {}, uniforms]),
  });
}

function toUniform(name: string, value: UniformValue, texture: FindTexture): unknown {
  if (typeof value === 'number' || typeof value === 'boolean' || Array.isArray(value)) return value;
  if (typeof value === 'object' && 'color' in value) return new Color(value.color);
  if (typeof value === 'object' && 'texture' in value) return texture(value.texture, { data: value.data });
  return fail('BAD_VALUE', `Uniform "${name}" must be a number, a boolean, numbers, { color } or { texture }.`);
}
