import { AdditiveBlending, DoubleSide } from 'three';
import type { ShaderDef } from 'triptych-engine/render';

/** Streaks of light that run along a tube on Z, from the start of its profile. It draws the warp tunnel and the flames. */
export const stripes: ShaderDef = {
  blending: AdditiveBlending,
  side: DoubleSide,
  fragmentShader: /* glsl */ `
    #include <common>
    uniform float stripeTime;
    uniform float thrust;
    uniform float lanes;
    uniform float pace;
    // How bright the mist is at the start, and how quickly it thins.
    uniform float haze;
    uniform float falloff;
    // Above 0, it fades where it turns away from the eye, as a body of gas does.
    uniform float softness;
    varying vec2 vUv;
    varying vec3 vPosition;
    varying vec3 vTint;
    varying vec3 vWorldNormal;
    varying vec3 vWorldPosition;
    varying float vGlow;
    varying float vSeed;

    void main() {
      // At a smoothed edge a pixel's centre can lie off the triangle, and its UV out of range.
      float along = saturate(vUv.y);
      // UVs would zigzag across the triangles where the tube narrows.
      float turn = atan(vPosition.y, vPosition.x + 1e-6);
      float around = turn / PI2 * lanes;
      float lane = floor(around);
      // Even a constant wavers as it is interpolated, and a hash would make noise of that.
      float luck = rand(vec2(lane / lanes, round(vSeed)));
      float run = fract(stripeTime * pace * (0.5 + luck) - along * (1.0 + luck * 1.5) + luck * 37.0);
      float streak = pow(1.0 - run, mix(22.0, 4.0, thrust)) * smoothstep(0.0, 0.02, run);
      float across = pow4(1.0 - abs(fract(around) * 2.0 - 1.0));
      streak *= across * (0.1 + pow3(fract(luck * 91.0)));

      float billow = sin(turn * 5.0 + vSeed + sin(turn * 3.0 + stripeTime) * 2.0 + along * 5.0) * sin(along * 16.0 - stripeTime * pace * 5.0 + sin(turn * 7.0));
      float mist = haze * (1.0 + 0.4 * billow) * (pow(1.0 - along, falloff) * 0.3 + pow(1.0 - along, falloff * 4.0));

      float facing = abs(dot(normalize(vWorldNormal), normalize(cameraPosition - vWorldPosition)));
      float fade = (1.0 - smoothstep(0.6, 1.0, along)) * pow(facing + 1e-4, softness);
      vec3 light = vTint * mist + mix(vTint, vec3(1.0), 0.25) * streak * 3.0 * smoothstep(0.02, 0.3, along);
      gl_FragColor = vec4(light * vGlow, fade);
    }
  `,
};
