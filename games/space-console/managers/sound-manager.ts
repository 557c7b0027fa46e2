import type { ManagerDef } from 'triptych-engine';
import type { SpaceConsole } from '../contract.ts';

/** The engines' note follows the thrust, and the sliders tick at each notch. */
export const soundManager: ManagerDef<SpaceConsole> = {
  name: 'space-console.SoundManager',
  init(ctx) {
    const { audio } = ctx.engine;
    const hum = audio.play('engine', { loop: true, volume: 0.15, fadeIn: 0.3 });
    ctx.own(() => hum.stop({ fade: 0.3 }));
    ctx.watch('space-console.ship', ({ thrust, warp }) => {
      hum.volume = 0.15 + thrust * 0.55;
      hum.rate = (warp ? 1 : 0.7) + thrust * 0.8;
    });

    for (const [slider, step] of [
      ['space-console.throttle', 0.1],
      ['space-console.distance', 4],
    ] as const) {
      let last: number | undefined;
      ctx.watch(slider, (value) => {
        const notch = Math.round(value / step);
        if (notch !== (last ?? notch)) audio.play('blip', { rate: 0.7 + notch * 0.05 });
        last = notch;
      });
    }
  },
};
