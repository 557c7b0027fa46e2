/** Publishes frames on each of its channels as fast as it can, for ever. Every element of frame `n` is `n`. */
import { workerData, type MessagePort } from 'node:worker_threads';
import { Block } from '../../shared/frames/block.ts';
import { createFrameWriter, type PutSection } from '../../shared/frames/frame-writer.ts';
import { lightPort } from './light-port.ts';

const { transport, ports, published, breakSwap } = workerData;

if (breakSwap) {
  // The writer offers its slot, and goes on writing to it.
  Atomics.exchange = Atomics.store;
}

function fill(block: Block, value: number): void {
  block.data.fill(value, 0, block.length);
  block.touch();
}

async function publishOn(port: MessagePort, channel: number): Promise<never> {
  let onReady = () => {};
  const writer = createFrameWriter(transport, () => onReady());
  writer.connect(lightPort(port));
  const [head, thousands, tail] = [0, 4, 4].map((length) => new Block(Int32Array, length));
  function compose(put: PutSection): void {
    put('head', head);
    put('thousands', thousands);
    put('tail', tail);
  }

  for (let number = 1; ; number++) {
    // A rare huge frame has buffers replaced, both ways, under the reader's hands.
    head.resize(number % 20_000 === 0 ? 300_000 : 1 + (number % 40));
    fill(head, number);
    fill(tail, number);
    if (number % 1000 === 0) fill(thousands, number / 1000);
    while (!writer.publish(number, compose)) await new Promise<void>((resolve) => (onReady = resolve));
    Atomics.store(published, channel, number);
  }
}

await Promise.all(ports.map(publishOn));
