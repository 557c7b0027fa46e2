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

    vec3 ground(vec3 up, vec3 ray) {
      float turn = worldTime * 0.0006;
      vec3 sunward = normalize(up + vSun * 0.005);
      float height = mapAt(up, turn, 1.0);
      float slope = height - mapAt(sunward, turn, 1.0);
      float vapour = mapAt(up, turn * 1.6, 0.0);
      float cloud = smoothstep(0.5, 0.74, vapour) * vLife;
      float shade = smoothstep(0.48, 0.7, mapAt(sunward, turn * 1.6, 0.0)) * vLife;
      float sea = (1.0 - smoothstep(0.515, 0.525, height)) * vLife;

      vec3 land = mix(vec3(0.04, 0.13, 0.04), vec3(0.42, 0.28, 0.13), smoothstep(0.53, 0.7, height));
      land = mix(vec3(0.75, 0.66, 0.6) * height * height * 1.6, land, vLife) * (1.0 + slope * 6.0);
      vec3 water = mix(vec3(0.003, 0.025, 0.11), vec3(0.01, 0.2, 0.3), smoothstep(0.44, 0.53, height));
      float glint = pow(saturate(dot(up, normalize(vSun - ray))), 90.0) * sea;
      vec3 albedo = mix((mix(land, water, sea) + glint * 0.4) * (1.0 - shade * 0.6), vec3(0.9), cloud);

      float day = dot(up, vSun);
      vec3 sunlight = mix(vec3(1.0, 0.45, 0.25), vec3(1.0), smoothstep(-0.05, 0.3, day)) * saturate(day + 0.08) * 1.9;
      float towns = smoothstep(0.6, 0.75, mapAt(up.zxy, 0.0, 0.0)) * smoothstep(0.55, 0.7, mapAt(normalize(sin(up * 23.0)), 0.0, 1.0));
      float night = (1.0 - smoothstep(-0.1, 0.08, day)) * (1.0 - sea) * (1.0 - cloud) * vLife;
      return albedo * (sunlight + vec3(0.025, 0.035, 0.08)) + vec3(2.4, 1.1, 0.3) * towns * night;
    }

    void main() {
      vec3 ray = normalize(vPosition - vEye);
      vec3 nearest = vEye - ray * dot(vEye, ray);
      float miss = length(nearest);
      float depth = sqrt(saturate(1.0 - miss * miss));
      vec3 up = normalize(nearest - ray * depth);
      float solid = 1.0 - smoothstep(1.0 - fwidth(miss), 1.0, miss);

      vec3 sky = vAir * (0.05 + smoothstep(-0.3, 0.6, dot(up, vSun)));
      float thickness = pow4(1.0 - depth) * 0.9 + 0.035;
      vec3 disc = ground(up, ray) * (1.0 - thickness * 0.6 * vLife) + sky * thickness;
      float halo = exp(min(0.0, 1.0 - miss) * 70.0) * (1.0 - smoothstep(1.02, 1.07, miss)) * saturate(sky.b * 2.0);
      gl_FragColor = vec4(mix(sky, disc, solid), max(solid, halo));
    }
  `,
};
