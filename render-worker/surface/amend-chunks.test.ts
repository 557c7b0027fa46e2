import { ShaderChunk } from 'three';
import { expect, test } from 'vitest';
import { amendChunks, amendments } from './amend-chunks.ts';

test("every amendment finds its place in this version of three's shaders, once", () => {
  amendChunks();
  amendChunks();
  for (const [chunk, , added] of amendments) expect(ShaderChunk[chunk].split(added), chunk).toHaveLength(2);
});
