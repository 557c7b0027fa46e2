import type { ManagerDef } from 'triptych-engine';
import type { Outpost } from '../contract.ts';

/** The loops, and the sounds that follow from what the HUD shows. Systems play the rest. */
export const soundManager: ManagerDef<Outpost> = {
  name: 'outpost.SoundManager',
  scenes: ['outpost/title', 'outpost/siege'],
  init({ engine: { audio, time }, world, watch }) {
    audio.playMusic('wind', { volume: 0.5 });
    audio.play('fire', { loop: true, at: world.find('BeaconFlame'), radius: 6 });
    const horde = audio.play('horde', { loop: true, volume: 0 });
    let [health, hurtAt] = [1, 0];

    watch('engine.rewinding', (isRewinding) => isRewinding && audio.play('rewind'));
    watch('outpost.status', ({ hero, enemies, countdown }) => {
      horde.volume = countdown > 0 ? 0 : Math.sqrt(enemies) / 50;
      if (hero < health && time.elapsed > hurtAt + 0.6) {
        hurtAt = time.elapsed;
        audio.play('hurt');
      }
      health = hero;
    });
  },
};
