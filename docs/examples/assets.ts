import type { ManagerDef, SceneDef } from 'triptych-engine';
import { Environment, Mesh, Name, Transform } from 'triptych-engine/shared';
import { defineSim } from 'triptych-engine/sim';

// #region scene
export const dock: SceneDef = {
  id: 'harbour/dock',
  assets: {
    ship: 'models/ship.glb',
    planks: 'textures/planks.webp',
    grain: 'textures/planks-normal.png',
    dusk: 'skies/dusk.hdr',
    shanty: 'sounds/shanty.mp3',
    motor: { url: 'https://example.com/sounds/42', type: 'sound' },
  },
};
// #endregion scene

export const sim = defineSim({
  id: 'harbour',
  // #region textures
  materials: { deck: { type: 'lit', map: 'planks', normalMap: 'grain', repeat: [8, 2] } },
  scenes: {
    'harbour/dock': (world) => {
      world.spawn(Name('deck'), Transform({ sx: 8, sz: 2 }), Mesh({ material: 'deck' }));
      world.resource(Environment).background = { image: 'dusk', blur: 0.1 };
      world.resource(Environment).light = { image: 'dusk', intensity: 0.8 };
    },
  },
  // #endregion textures
});

// #region audio
export const soundManager: ManagerDef = {
  name: 'sound',
  init({ engine, world }) {
    engine.audio.playMusic('shanty', { volume: 0.6 });
    const motor = engine.audio.play('motor', { loop: true, at: world.find('deck'), radius: 5 });
    motor.rate = 1.2;
  },
};
// #endregion audio

// #region synthesizer
export const beep = (sampleRate: number): Float32Array =>
  Float32Array.from({ length: sampleRate / 4 }, (_, sample) => {
    const seconds = sample / sampleRate;
    return Math.sin(2 * Math.PI * 880 * seconds) * Math.exp(-30 * seconds);
  });
// #endregion synthesizer
