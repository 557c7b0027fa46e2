import { wrap } from 'comlink';
import { fail } from '../../shared/errors/triptych-error.ts';
import { createFrameWriter, type PutSection } from '../../shared/frames/frame-writer.ts';
import type { Port } from '../../shared/threads/port.ts';
import type { SimEvents, SimMessage, SimOptions } from '../../shared/threads/sim-protocol.ts';

/** Far above any game's events, and low enough to stop a dispatch in an endless or per-entity loop. */
const maxDispatchesPerFrame = 10_000;

/** The sim's way out: frames to both readers, and messages to main, stamped with the frame that shows their effect. */
export interface Publisher {
  readonly nextFrame: number;
  send(message: SimMessage): void;
  /** Marks the messages so far as belonging to whole ticks and commands. */
  commit(): void;
  /** Drops the messages sent since the last `commit`. */
  rollBack(): void;
  publish(toRenderToo: boolean): void;
}

type Compose = (put: PutSection) => void;

export function createPublisher(options: SimOptions, composeMain: Compose, composeRender: Compose): Publisher {
  const events = wrap<SimEvents>(options.events);
  let frame = 0;
  let messages: SimMessage[] = [];
  let committed = 0;
  let dispatches = 0;

  function createOutlet(port: Port, compose: Compose): () => void {
    let owed = false;
    const writer = createFrameWriter(options.transport, port, () => owed && publish());
    function publish(): void {
      owed = !writer.publish(frame, compose);
    }
    return publish;
  }
  const toMain = createOutlet(options.mainFrames, composeMain);
  const toRender = createOutlet(options.renderFrames, composeRender);

  return {
    get nextFrame() {
      return frame + 1;
    },
    send(message) {
      if ('name' in message && ++dispatches > maxDispatchesPerFrame) {
        fail(
          'LIMIT_EXCEEDED',
          `Over ${maxDispatchesPerFrame} dispatches and sounds at once, ending with "${message.name}".`,
        );
      }
      messages.push(message);
    },
    commit() {
      committed = messages.length;
      dispatches = 0;
    },
    rollBack() {
      messages.length = committed;
    },
    publish(toRenderToo) {
      frame++;
      if (toRenderToo) toRender();
      toMain();
      if (messages.length === 0) return;
      void events.deliver(frame, messages);
      messages = [];
      committed = 0;
    },
  };
}
