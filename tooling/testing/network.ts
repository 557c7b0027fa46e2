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
  close(): void;
}

export function createNetwork(): Network {
  const queue: { dueAt: number; deliver(): void }[] = [];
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

  function createPort(own: EventTarget, other: EventTarget): Port {
    return {
      postMessage(message, transfer) {
        const data = structuredClone(message, { transfer });
        const deliver = (): void => void other.dispatchEvent(Object.assign(new Event('message'), { data }));
        queue.push({ dueAt: ticks + network.delay, deliver });
        queueMicrotask(deliverNext);
      },
      addEventListener: (type, listener) => own.addEventListener(type, listener),
      removeEventListener: (type, listener) => own.removeEventListener(type, listener),
      start() {},
      close() {},
    };
  }

  const network: Network = {
    delay: 0,
    channel() {
      const [a, b] = [new EventTarget(), new EventTarget()];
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
    close: () => void (closed = true),
  };
  return network;
}
