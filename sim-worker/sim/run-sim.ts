import { packError, type PackedError } from '../../shared/errors/pack-error.ts';
import { blame } from '../../shared/errors/triptych-error.ts';
import { Block } from '../../shared/frames/block.ts';
import { Status, statusKey } from '../../shared/frames/main-sections.ts';
import { clamp } from '../../shared/math/scalar.ts';
import type { Clock } from '../../shared/threads/clock.ts';
import type { Command, Envelope, SimOptions } from '../../shared/threads/sim-protocol.ts';
import type { Registry } from '../manifest/registry.ts';
import type { LiveWorld } from './live-world.ts';
import { createPublisher } from './publisher.ts';
import { createStage } from './stage.ts';
import { createTickLoop } from './tick-loop.ts';
import { applyToWorld } from './world-operations.ts';

const pack = (thrown: unknown): PackedError => packError(blame(thrown, 'WORKER_FAILED'), 'sim');

/**
 * The sim changes in two ways only: it ticks, or between ticks it applies the commands in its inbox. Each ends by
 * capturing the worlds that it touched and publishing a frame.
 */
export function runSim(registry: Registry, clock: Clock, options: SimOptions) {
  const step = 1000 / options.tickRate;
  const memory = options.transport === 'shared' ? SharedArrayBuffer : ArrayBuffer;
  const running = new Int32Array(new memory(4));
  const status = new Block(Float64Array, Status.length);
  const publisher = createPublisher(
    options,
    (put) => {
      put(statusKey, status);
      stage.putForMain(put);
    },
    (put) => stage.putForRender(put),
  );
  const stage = createStage({ registry, seed: options.seed, memory, running, send: publisher.send });
  const loop = createTickLoop({ clock, step, tick, afterTicks });
  const ticked: LiveWorld[] = [];
  const touched = new Set<LiveWorld>();
  let playing = false;
  let clockHeld = false;
  let swapping = true;
  let halted = false;
  let timeScale = 1;
  let stageChanged = false;
  /** How long after a tick is due its frame usually goes out. Pictures are timed by it, so they lag no more. */
  let latency = 0;

  const count = (stat: number, amount: number): void => status.write(stat, status.data[stat] + amount);

  function tick(): void {
    const startedAt = clock.now();
    const delta = timeScale / options.tickRate;
    ticked.length = 0;
    try {
      for (const live of stage.ticking) {
        if (live.state.waits > 0) continue;
        live.tick(delta);
        publisher.commit();
        ticked.push(live);
      }
    } catch (thrown) {
      return halt(thrown);
    }
    count(Status.simTime, (clock.now() - startedAt) / 1000);
    // The game's time stands still with its worlds while they wait for main, but not under a menu.
    if (swapping || (ticked.length === 0 && stage.ticking.length > 0)) return;
    count(Status.ticks, 1);
    count(Status.elapsed, delta);
    status.write(Status.deltaTime, delta);
  }

  function afterTicks(dueAt: number): void {
    if (halted) return;
    const now = clock.now();
    latency += clamp(now - dueAt - latency, -step, step / 4) / 10;
    for (const live of stage.ticking) live.schedule(dueAt + latency, ticked.includes(live) ? step : 0);
    status.write(Status.lostTime, loop.lost / 1000);
    publish(true);
    count(Status.simTime, (clock.now() - now) / 1000);
  }

  function publish(toRenderToo: boolean): void {
    let entities = 0;
    for (const { state } of stage.worlds.values()) entities += state.entities.count;
    status.write(Status.entities, entities);
    publisher.publish(toRenderToo);
  }

  /** What was captured last is a whole tick, so that is what both readers are left with. */
  function halt(thrown: unknown): void {
    halted = true;
    loop.setRunning(false);
    for (const live of stage.worlds.values()) live.schedule(0, 0);
    publisher.rollBack();
    publisher.send({ type: 'halt', error: pack(thrown) });
    publisher.publish(true);
  }

  function apply(command: Command): unknown {
    switch (command.type) {
      case 'createWorld':
        stageChanged = true;
        return { info: stage.create(command), frame: publisher.nextFrame };
      case 'destroyWorld':
        stageChanged = true;
        return stage.destroy(command.world);
      case 'stage':
        stageChanged = true;
        swapping = command.swapping;
        stage.arrange(command.drawn, command.ticking);
        return publisher.nextFrame;
      case 'play':
        stageChanged = true;
        playing = command.playing;
        return loop.setRunning(playing && !clockHeld);
      case 'holdClock':
        stageChanged = true;
        clockHeld = command.held;
        return loop.setRunning(playing && !clockHeld);
      case 'step': {
        const before = status.data[Status.ticks];
        tick();
        stageChanged = true;
        return status.data[Status.ticks] > before;
      }
      case 'redraw':
        stageChanged = true;
        return publisher.nextFrame;
      case 'timeScale':
        timeScale = command.scale;
        return undefined;
      default: {
        const live = stage.worlds.get(command.world);
        if (!live) return undefined;
        touched.add(live);
        try {
          return applyToWorld(live, command);
        } finally {
          live.state.entities.endTurn();
        }
      }
    }
  }

  function answer({ request, ...command }: Envelope): void {
    try {
      const value = apply(command);
      if (request !== undefined) publisher.send({ type: 'result', request, value });
    } catch (thrown) {
      const error = pack(thrown);
      publisher.send(request === undefined ? { type: 'error', error } : { type: 'failure', request, error });
    }
  }

  function post(commands: Envelope[]): void {
    if (halted) return;
    commands.forEach(answer);
    if (halted) return;
    let redraw = stageChanged;
    try {
      for (const live of stage.worlds.values()) {
        // A world that is ticking is drawn from its next tick, so that its motion stays even.
        const still = !playing || clockHeld || !stage.ticking.includes(live);
        if (still && (stageChanged || touched.has(live))) {
          live.settle();
          redraw = true;
        }
        if (touched.has(live)) live.captureForMain();
      }
    } catch (thrown) {
      return halt(thrown);
    }
    touched.clear();
    stageChanged = false;
    publisher.commit();
    publish(redraw);
  }

  return { post, running, worlds: stage.worlds };
}
