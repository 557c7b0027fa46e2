import type { MessagePort } from 'node:worker_threads';
import type { Port } from '../../shared/threads/port.ts';

/** A Node port that skips making a `MessageEvent`, which costs more than the message. */
export function lightPort(port: MessagePort): Port {
  return {
    postMessage: (message, transfer) => port.postMessage(message, transfer as ArrayBuffer[]),
    addEventListener: (type, listener) => port.on(type, (data) => (listener as (event: object) => void)({ data })),
    removeEventListener() {},
    start() {},
    close: () => port.close(),
  };
}
