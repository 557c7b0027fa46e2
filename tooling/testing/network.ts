import { setImmediate as nextTask } from 'node:timers/promises';
import type { Port } from '../../shared/threads/port.ts';

/** Ports within one thread. Messages are cloned and buffers moved as between threads, but their timing is ours. */
export interface Network {
  /** How many calls of `tick` a message waits for. Order is kept, also when this changes. */
  delay: number;
  channel(): [Port, Port];
  tick(): void;
  /** Resolves once no message that is due, nor any promise that one set off, is left. */
  settle(): Promise<void>;
  /** Delivers nothing more, and lets go of the listeners, so that the engine behind them can be collected. */
  close(): void;
}

export function createNetwork(): Network {
  const queue: { dueAt: number; deliver(): void }[] = [];
  /** Each port's listeners. A port holds only its index, as Comlink keeps every port whose proxy can still be reached. */
  const targets: (EventTarget | undefined)[] = [];
  let ticks = 0;
  let delivered = 0;
  let closed = false;

  /** One message for each microtask, so that what it sets off has begun before the next arrives. */
  function deliverNext(): void {
    if (closed || !(queue[0]?.dueAt <= ticks)) return;
    delivered++;
    queueMicrotask(deliverNext);
    queue.shift()!.deliver();
  }

  function createPort(own: number, other: number): Port {
    return {
      postMessage(message, transfer) {
        const data = structuredClone(message, { transfer });
        const deliver = (): void => void targets[other]?.dispatchEvent(Object.assign(new Event('message'), { data }));
        queue.push({ dueAt: ticks + network.delay, deliver });
        queueMicrotask(deliverNext);
      },
      addEventListener: (type, listener) => targets[own]?.addEventListener(type, listener),
      removeEventListener: (type, listener) => targets[own]?.removeEventListener(type, listener),
      start() {},
      close() {},
    };
  }

  const network: Network = {
    delay: 0,
    channel() {
      const [a, b] = [targets.length, targets.length + 1];
      targets.push(new EventTarget(), new EventTarget());
      return [createPort(a, b), createPort(b, a)];
    },
    tick() {
      ticks++;
    },
    async settle() {
      for (let before = -1; before !== delivered;) {
        before = delivered;
        deliverNext();
        await nextTask();
      }
    },
    close() {
      closed = true;
      targets.fill(undefined);
    },
  };
  return network;
}
