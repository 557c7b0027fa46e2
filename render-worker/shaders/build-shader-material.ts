import {
  AdditiveBlending,
  Color,
  GLSL3,
  Material,
  ShaderMaterial,
  UniformsLib,
  UniformsUtils,
  type IUniform,
} from 'three';
import { fail } from '../../shared/errors/triptych-error.ts';
import type { PlainShaderMaterial, UniformValue } from '../../shared/looks/shader-material.ts';
import type { ShaderDef } from '../extensions/define-render.ts';
import type { FindTexture } from '../looks/apply-textures.ts';
import { makeAdditive } from '../looks/blending.ts';
import { defaultVertexShader } from './default-vertex-shader.ts';
import { finishFragment } from './finish-fragment.ts';

/** What the engine feeds a custom material, kept in its `userData`. */
export interface ShaderFeeds {
  spec: PlainShaderMaterial;
  uniforms: Record<string, IUniform>;
  readsTime: boolean;
  /** Whether the game's own code may put them outside the geometry's bounds. */
  movesVertices: boolean;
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
  if (material.blending === AdditiveBlending) makeAdditive(material);

  const uniforms: ShaderFeeds['uniforms'] = { worldTime: { value: 0 } };
  for (const [name, value] of Object.entries(spec.uniforms ?? {}))
    uniforms[name] = { value: toUniform(name, value, texture) };
  for (const { name, width } of spec.fedUniforms) uniforms[name] = { value: width === 1 ? 0 : new Float32Array(width) };

  // Added as it compiles, which serves three's own materials too, if the game has patched them to want any.
  const ownPatch = material.onBeforeCompile.bind(material);
  const ownKey = material.customProgramCacheKey();
  const movesVertices = typeof shader === 'function' || shader.vertexShader !== undefined;
  const feeds: ShaderFeeds = { spec, uniforms, readsTime: false, movesVertices };
  material.customProgramCacheKey = () => `${spec.shader} ${ownKey}`;
  material.onBeforeCompile = (program, renderer) => {
    ownPatch(program, renderer);
    Object.assign(program.uniforms, uniforms);
    feeds.readsTime = /\bworldTime\b/.test(program.vertexShader + program.fragmentShader);
  };
  material.name = spec.shader;
  material.userData.castShadows = spec.castShadows;
  // Not enumerable, because three clones `userData` through JSON.
  Object.defineProperty(material.userData, 'feeds', { value: feeds });
  return material;
}

/** A shadow must have the shape that a custom vertex shader gives, so it is cast with that shader too. */
export function casterOf(material: Material): (() => Material) | undefined {
  if (!feedsOf(material)?.movesVertices) return undefined;
  return () => {
    const caster = Object.assign(material.clone(), { depthTest: true, depthWrite: true });
    if (material instanceof ShaderMaterial) Object.assign(caster, { uniforms: material.uniforms });
    caster.customProgramCacheKey = () => `caster ${material.customProgramCacheKey()}`;
    caster.onBeforeCompile = (program, renderer) => {
      material.onBeforeCompile(program, renderer);
      // WebGL refuses a draw that leaves a colour buffer unwritten.
      const output = program.glslVersion === GLSL3 ? 'out vec4 written;' : '#define written gl_FragColor';
      program.fragmentShader = `${output}\nvoid main() { written = vec4(1.0); }`;
    };
    return caster;
  };
}

function fromParameters(
  shader: Exclude<ShaderDef, Function>,
  spec: PlainShaderMaterial,
  vertexColors: boolean,
): Material {
  if (!shader.fragmentShader) fail('BAD_VALUE', `Shader "${spec.shader}" needs a \`fragmentShader\`.`);
  const { fog, lights, uniforms = {}, vertexShader = '' } = shader;
  // As written for one three.js mesh, it would compile, and draw every entity at the origin.
  if (/\bmodel(View)?Matrix\b/.test(vertexShader) && !/instanceMatrix|(project|worldpos)_vertex/.test(vertexShader)) {
    const fix = 'Write `modelViewMatrix * instanceMatrix * vec4(position, 1.0)`.';
    fail('BAD_VALUE', `Shader "${spec.shader}" does not place its vertices with \`instanceMatrix\`. ${fix}`);
  }
  return new ShaderMaterial({
    vertexColors,
    ...shader,
    vertexShader: shader.vertexShader ?? defaultVertexShader(spec.attributes),
    fragmentShader: finishFragment(shader.fragmentShader),
    // Copied, as several materials may use one shader.
    uniforms: UniformsUtils.merge([fog ? UniformsLib.fog : {}, lights ? UniformsLib.lights : {}, uniforms]),
  });
}

function toUniform(name: string, value: UniformValue, texture: FindTexture): unknown {
  if (typeof value === 'number' || typeof value === 'boolean' || Array.isArray(value)) return value;
  if (value && typeof value === 'object' && 'color' in value) return new Color(value.color);
  if (value && typeof value === 'object' && 'texture' in value) {
    // A shader works out its own coordinates and levels. Where they jump, the anisotropic filter of Mesa's llvmpipe
    // reads all that lies between, and one draw can take most of a minute.
    const { data, anisotropy = 1 } = value;
    if (!(anisotropy >= 1 && anisotropy <= 16))
      fail('BAD_VALUE', `Uniform "${name}" needs an anisotropy from 1 to 16.`);
    return texture(value.texture, { data, anisotropy });
  }
  return fail('BAD_VALUE', `Uniform "${name}" must be a number, a boolean, numbers, { color } or { texture }.`);
}
