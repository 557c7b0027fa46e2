import type { ShaderDef } from 'triptych-engine/render';

// #region shader
/** Takes its shading from a picture of a ball, and flashes round its waist. */
export const matcap: ShaderDef = {
  fragmentShader: /* glsl */ `
    uniform sampler2D ball;
    uniform float worldTime;
    varying vec3 vNormal;
    varying vec3 vPosition;
    varying vec3 vTint;
    varying float vPhase;

    void main() {
      vec3 chrome = texture2D(ball, normalize(vNormal).xy * 0.49 + 0.5).rgb;
      float waist = 1.0 - smoothstep(0.025, 0.045, abs(vPosition.y));
      float flash = 2.0 + 6.0 * pow(1.0 - fract(worldTime * 0.6 + vPhase), 4.0);
      gl_FragColor = vec4(mix(chrome * 1.4, vTint * flash, waist), 1.0);
    }
  `,
};
// #endregion shader
