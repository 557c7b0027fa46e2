import type { WebGLRenderer } from 'three';
import { describe, expect, it, vi } from 'vitest';
import { builtInLooks, type Looks } from '../../shared/looks/looks.ts';
import { createAssetStore } from '../assets/asset-store.ts';
import { createInstancing } from '../batches/instancing.ts';
import { defineRender } from '../extensions/define-render.ts';
import { createExtensions } from '../extensions/extensions.ts';
import { createLibrary } from './library.ts';

function setUp(shaders = {}) {
  const report = vi.fn();
  const store = createAssetStore({} as WebGLRenderer);
  const extensions = createExtensions([defineRender({ id: 'demo', shaders })]);
  return { report, library: createLibrary(createInstancing({} as WebGL2RenderingContext), report, store, extensions) };
}

describe('the library', () => {
  it('shares equal looks between worlds, and disposes them with the last user', () => {
    const { library } = setUp();
    const first = library.take(builtInLooks, 'box', 'lit')!;
    const second = library.take(structuredClone(builtInLooks), 'box', 'lit')!;
    expect(second.geometry).toBe(first.geometry);
    expect(second.material).toBe(first.material);

    const disposed = vi.fn();
    first.geometry.addEventListener('dispose', disposed);
    first.material.addEventListener('dispose', disposed);
    first.release();
    expect(disposed).not.toHaveBeenCalled();
    second.release();
    expect(disposed).toHaveBeenCalledTimes(2);
    expect(library.take(builtInLooks, 'box', 'lit')!.material).not.toBe(first.material);
  });

  it('keeps apart two meanings of one name', () => {
    const { library } = setUp();
    const other: Looks = { ...builtInLooks, geometries: { box: { type: 'box', size: [2, 2, 2] } } };
    expect(library.take(other, 'box', 'lit')!.geometry).not.toBe(library.take(builtInLooks, 'box', 'lit')!.geometry);
  });

  it.each([
    ['modelViewMatrix', [expect.stringMatching(/"wave" does not place its vertices with `instanceMatrix`/)]],
    ['modelViewMatrix * instanceMatrix', []],
  ])('refuses only a vertex shader that would leave every entity at the origin: %s', (matrix, messages) => {
    const vertexShader = `void main() { gl_Position = projectionMatrix * ${matrix} * vec4(position, 1.0); }`;
    const { library, report } = setUp({ wave: { vertexShader, fragmentShader: 'void main() {}' } });
    const sea = { type: 'shader', shader: 'wave', name: 'sea', fedUniforms: [], attributes: [] };
    library.take({ ...builtInLooks, materials: { sea } }, 'box', 'sea');
    expect(report.mock.calls.map(([error]) => error.message)).toEqual(messages);
  });

  it('names a bad material, and holds nothing for it', () => {
    const { library, report } = setUp();
    const looks: Looks = {
      ...builtInLooks,
      materials: { ...builtInLooks.materials, glass: { type: 'lit', opacity: 2 } },
    };
    const good = library.take(looks, 'box', 'lit')!;

    expect(library.take(looks, 'box', 'glass')).toBeUndefined();
    expect(report.mock.calls).toMatchObject([
      [{ code: 'BAD_VALUE', message: expect.stringMatching(/"glass".*opacity/) }],
    ]);
    good.release();
    expect(library.take(looks, 'box', 'lit')!.geometry).not.toBe(good.geometry);
  });
});
