import type { ShaderDef } from 'triptych-engine/render';

/**
 * Drawn on a coarse sphere that only has to cover the planet. Each pixel finds the ground and the air along its own
 * ray, so the horizon is a true circle. It works in the planet's own space, where the ground has a radius of 1.
 */
export const planet: ShaderDef = {
  transparent: true,
  depthWrite: false,
  // #region vertex
  vertexShader: /* glsl */ `
    uniform vec3 sun;
    attribute vec3 air;
    attribute float life;
    varying vec3 vAir, vEye, vSun, vPosition;
    varying float vLife;

    void main() {
      mat4 toPlanet = inverse(instanceMatrix);
      vEye = (toPlanet * vec4(cameraPosition, 1.0)).xyz;
      vSun = normalize(mat3(toPlanet) * sun);
      vPosition = position;
      vAir = air;
      vLife = life;
      gl_Position = projectionMatrix * viewMatrix * instanceMatrix * vec4(position, 1.0);
    }
  `,
  // #endregion vertex
  fragmentShader: /* glsl */ `
    #include <common>
    uniform sampler2D terrain;
    uniform float worldTime;
    varying vec3 vAir, vEye, vSun, vPosition;
    varying float vLife;

    // The texture's upper half is height and its lower half is cloud. With no mipmap, the seam does not show.
    float mapAt(vec3 up, float turn, float upper) {
      vec2 uv = equirectUv(up);
      return textureLod(terrain, vec2(fract(uv.x + turn), (clamp(uv.y, 0.002, 0.998) + upper) * 0.5), 0.0).r;
    }

    // The middle of the cloud map, tiled.
    float grainAt(vec3 up, float turn, float tiles) {
      vec2 tile = fract((equirectUv(up) + vec2(turn, 0.0)) * tiles);
      return textureLod(terrain, vec2(tile.x, 0.125 + abs(tile.y - 0.5) * 0.5), 0.0).r - 0.5;
    }

    // Dusk comes earlier than in life, so that the ship's flames have something dark behind them.
    float daylight(vec3 up) {
      return dot(up, vSun) - 0.42 * vLife;
    }

    vec3 ground(vec3 up, vec3 ray) {
      float turn = worldTime * 0.0006;
      vec3 sunward = normalize(up + vSun * 0.005);
      float grain = grainAt(up, turn, 5.0);
      float height = mapAt(up, turn, 1.0);
      float slope = height - mapAt(sunward, turn, 1.0);
      float vapour = mapAt(up, turn * 1.6, 0.0) + grain * 0.22;
      float cloud = pow2(smoothstep(0.4, 0.82, vapour)) * vLife;
      float shade = smoothstep(0.52, 0.75, mapAt(sunward, turn * 1.6, 0.0)) * vLife;
      float sea = (1.0 - smoothstep(0.535, 0.542, height + grain * 0.03)) * vLife;

      vec3 land = mix(vec3(0.035, 0.1, 0.04), vec3(0.3, 0.21, 0.11), smoothstep(0.55, 0.75, height + grain * 0.2));
      land = mix(vec3(0.7, 0.64, 0.6) * height, land, vLife) * (1.0 + slope * 6.0 * vLife);
      vec3 water = mix(vec3(0.003, 0.025, 0.11), vec3(0.01, 0.12, 0.22), smoothstep(0.46, 0.55, height));
      float glint = pow(saturate(dot(up, normalize(vSun - ray))), 90.0) * sea;
      vec3 albedo = mix((mix(land, water, sea) + glint * 0.25) * (1.0 - shade * 0.6), vec3(0.9), cloud);

      float day = daylight(up);
      vec3 sunlight = mix(vec3(1.0, 0.62, 0.5), vec3(1.0), smoothstep(-0.08, 0.2, day)) * saturate(day + 0.08) * 1.7;
      float towns = smoothstep(-0.05, 0.3, grain) * smoothstep(0.05, 0.35, grainAt(up, turn, 27.0)) * (1.0 - smoothstep(0.55, 0.64, height));
      float night = (1.0 - smoothstep(-0.1, 0.08, day)) * (1.0 - sea) * (1.0 - cloud) * vLife;
      return albedo * (sunlight + vec3(0.03, 0.05, 0.12)) + vec3(2.4, 1.1, 0.3) * towns * night;
    }

    void main() {
      vec3 ray = normalize(vPosition - vEye);
      vec3 nearest = vEye - ray * dot(vEye, ray);
      float miss = length(nearest);
      float depth = sqrt(saturate(1.0 - miss * miss));
      vec3 up = normalize(nearest - ray * depth);
      float solid = 1.0 - smoothstep(1.0 - fwidth(miss), 1.0, miss);

      vec3 sky = vAir * (0.05 + smoothstep(-0.45, 0.45, daylight(up)));
      float thickness = pow4(1.0 - depth) * 0.9 + 0.05;
      vec3 disc = ground(up, ray) * (1.0 - thickness * 0.6 * vLife) + sky * thickness;
      float halo = exp(min(0.0, 1.0 - miss) * 70.0) * (1.0 - smoothstep(1.02, 1.07, miss)) * saturate(sky.b * 2.0);
      gl_FragColor = vec4(mix(sky, disc, solid), max(solid, halo));
    }
  `,
};
