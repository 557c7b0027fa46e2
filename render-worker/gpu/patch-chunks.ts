import { ShaderChunk, ShaderLib } from 'three';

type ChunkPatch = readonly [chunk: keyof typeof ShaderChunk, after: string, added: string];

/** Lines that the engine adds to three's shaders. They go into its chunks, to reach a game's own materials too. */
export const chunkPatches: readonly ChunkPatch[] = [
  [
    // Mixed with the fog's colour, additive light would brighten the fog instead of sinking into it.
    'fog_fragment',
    '#endif',
    /* glsl */ `
    #ifdef ADDITIVE
      gl_FragColor.a *= 1.0 - fogFactor;
      fogFactor = 0.0;
    #endif`,
  ],
  [
    // A sun's shadows fade toward the edge of its map, where they would be cut off. Only a sun's w is always 1.
    'shadowmap_pars_fragment',
    'shadowCoord.xyz /= shadowCoord.w;',
    /* glsl */ `
    vec2 offCenter = abs(shadowCoord.xy - 0.5);
    if (abs(shadowCoord.w - 1.0) < 1e-5) shadowIntensity *= 1.0 - smoothstep(0.45, 0.5, max(offCenter.x, offCenter.y));`,
  ],
  [
    // A point light's samples lie on a sphere round it, which dips under a flat surface and speckles it.
    'shadowmap_pars_fragment',
    'float lightDistance = length( lightToPosition );',
    'lightDistance *= 1.0 - 1.5 * shadowRadius / shadowMapSize.x;',
  ],
  [
    // Antialiasing shades a pixel whose centre is outside a triangle, where a vertex colour can run below 0. As sRGB
    // that is NaN, which a floating-point target keeps as a black speck.
    'tonemapping_fragment',
    '#endif',
    'gl_FragColor = max(gl_FragColor, 0.0);',
  ],
];

// An image of the sky is drawn on a small box round the camera, which only perspective spreads over the picture.
const orthographicSky = /* glsl */ `
  if (projectionMatrix[3][3] == 1.0) {
    vec2 zoom = vec2(projectionMatrix[0][0] / projectionMatrix[1][1], 1.0) / tan(radians(25.0));
    gl_Position = vec4(mvPosition.xy * zoom, 0.0, -mvPosition.z);
  }`;

export function patchChunks(): void {
  ShaderLib.backgroundCube.vertexShader = ShaderChunk.backgroundCube_vert.replace(
    '<project_vertex>',
    `$&${orthographicSky}`,
  );
  for (const [chunk, after, added] of chunkPatches) {
    if (!ShaderChunk[chunk].includes(added)) ShaderChunk[chunk] = ShaderChunk[chunk].replace(after, `$&\n${added}\n`);
  }
}
