import type { ManagerDef } from 'triptych-engine';
import type { Swarm } from '../contract.ts';

const blockMs = 2000;

/** Hogs the main thread on purpose, and counts what the other two get done meanwhile. */
export const blockManager: ManagerDef<Swarm> = {
  name: 'swarm.block',
  init(ctx) {
    const { engine } = ctx;
    let blocked: Swarm['readSources']['swarm.blocked'];
    ctx.registerReadSource('swarm.blocked', () => blocked);

    async function count(): Promise<{ ticks: number; frames: number }> {
      const [ticks, { frames }] = await Promise.all([engine.dispatch('swarm.getTick'), engine.stats()]);
      return { ticks, frames };
    }

    ctx.registerUIAction('swarm.blockPage', async () => {
      // The button has to be painted as busy first: nothing on the page will be for the next two seconds.
      await new Promise(requestAnimationFrame);
      if (ctx.signal.aborted) return;
      const before = await count();
      for (const end = performance.now() + blockMs; performance.now() < end;);
      const after = await count();
      blocked = { ticks: after.ticks - before.ticks, frames: after.frames - before.frames };
    });
  },
};
