import { expose } from 'comlink';
import { unpackError } from '../../shared/errors/pack-error.ts';
import { fail, type TriptychError } from '../../shared/errors/triptych-error.ts';
import type { Frame } from '../../shared/frames/frame.ts';
import { createFrameReader } from '../../shared/frames/frame-reader.ts';
import type { Command, Envelope, SimEvents, SimMessage } from '../../shared/threads/sim-protocol.ts';
import { attempt, type Report } from '../support/emitter.ts';
import { defer, disposedError, type Deferred } from '../support/pending.ts';
import type { Platform } from './platform.ts';

/** Commands that one stretch of main-thread code may send. It stops an endless loop before memory runs out. */
const maxCommandsAtOnce = 1_000_000;

export type WorldMessage = Extract<SimMessage, { world: number }>;

/** Main's side of the sim: its inbox, its messages and its frames. */
export interface SimLink {
  /** The newest frame. It stays the same through one stretch of code, so that two reads never mix two ticks. */
  readonly frame: Frame;
  send(command: Command): void;
  /** Resolves with the answer, once main can read the command's effect. */
  request<T>(command: Command): Promise<T>;
  onWorldMessage(listener: (message: WorldMessage) => void): void;
  dispose(): void;
}

export function createSimLink({ sim, transport }: Platform, report: Report): SimLink {
  const reader = createFrameReader(transport, sim.frames);
  const requests = new Map<number, Omit<Deferred<never>, 'promise'>>();
  let outgoing: Envelope[] = [];
  let lastRequest = 0;
  let pinned = false;
  let failure: TriptychError | undefined;
  let ended = false;
  let onWorldMessage: (message: WorldMessage) => void;

  function unpin(): void {
    pinned = false;
  }

  function failRequests(reason: TriptychError | undefined): void {
    if (ended) return;
    failure = reason;
    if (!reason) return;
    for (const { reject } of requests.values()) reject(reason);
    requests.clear();
  }

  function end(reason: TriptychError): void {
    failRequests(reason);
    ended = true;
  }

  function takeRequest(id: number): Omit<Deferred<never>, 'promise'> | undefined {
    const request = requests.get(id);
    requests.delete(id);
    return request;
  }

  function handle(message: SimMessage): void {
    if (ended) return;
    if (message.type === 'result') return takeRequest(message.request)?.resolve(message.value as never);
    if (message.type === 'failure') return takeRequest(message.request)?.reject(unpackError(message.error));
    if ('world' in message) return onWorldMessage(message);
    const error = unpackError(message.error);
    if (message.type === 'halt') end(error);
    report(error);
  }

  function send(command: Envelope): void {
    if (ended) return;
    if (outgoing.length >= maxCommandsAtOnce) {
      fail('LIMIT_EXCEEDED', `Over ${maxCommandsAtOnce} writes to the sim at once. Do bulk work in a sim action.`);
    }
    // All that one stretch of code sends goes as one batch, so no tick sees half of it.
    if (outgoing.push(command) > 1) return;
    queueMicrotask(() => {
      const commands = outgoing;
      outgoing = [];
      if (!ended) sim.post(commands);
    });
  }

  const events: SimEvents = {
    deliver(stamp, messages) {
      reader.whenFrame(stamp, () => {
        for (const message of messages) attempt(() => handle(message), report);
      });
    },
  };
  expose(events, sim.events);
  sim.onHealth(failRequests);

  return {
    get frame() {
      if (!pinned) {
        pinned = true;
        queueMicrotask(unpin);
        reader.acquire();
      }
      return reader.frame;
    },
    send,
    request<T>(command: Command) {
      const request = defer<T>();
      if (failure) request.reject(failure);
      else {
        send({ ...command, request: ++lastRequest });
        requests.set(lastRequest, request);
      }
      return request.promise;
    },
    onWorldMessage(listener) {
      onWorldMessage = listener;
    },
    dispose() {
      // Also after a halt, so that later calls say that the engine is gone.
      ended = false;
      end(disposedError());
    },
  };
}
