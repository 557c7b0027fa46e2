import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { createNetwork } from '../../tooling/testing/network.ts';
import { Block, ValueBlock } from './block.ts';
import { createFrameReader } from './frame-reader.ts';
import { createFrameWriter } from './frame-writer.ts';

function filled(length, value, block = new Block(Int32Array)) {
  block.resize(length);
  block.data.fill(value, 0, length);
  block.touch();
  return block;
}

function connect(transport) {
  const network = createNetwork();
  const [from, to] = network.channel();
  const onReady = vi.fn();
  const writer = createFrameWriter(transport, onReady);
  const reader = createFrameReader(transport);
  writer.connect(from);
  reader.connect(to);
  let number = 0;

  /** Nothing is delivered until the test awaits. */
  function publish(sections) {
    const sent = writer.publish(number + 1, (put) =>
      Object.entries(sections).forEach(([key, block]) => put(key, block)),
    );
    if (sent) number++;
    return sent;
  }
  async function send(sections) {
    publish(sections);
    await network.settle();
  }
  async function show(sections) {
    await send(sections);
    reader.acquire();
    await network.settle();
  }
  const ints = (key) => reader.frame.view(key, Int32Array);
  return { reader, frame: reader.frame, onReady, publish, send, show, ints, settle: network.settle };
}

describe.each(['shared', 'transfer'])('a frame channel on the %s transport', (transport) => {
  it('is empty until the first frame, and has nothing new after it', async () => {
    const { reader, frame, send, ints } = connect(transport);
    expect([reader.acquire(), frame.number]).toEqual([false, 0]);
    await send({ a: filled(2, 7) });
    expect([reader.acquire(), frame.number, [...ints('a')]]).toEqual([true, 1, [7, 7]]);
    expect([reader.acquire(), frame.number]).toEqual([false, 1]);
  });

  it('reads a section that has gone as missing', async () => {
    const { frame, show, ints } = connect(transport);
    await show({ a: new ValueBlock('a').set(5) });
    expect([frame.value('a'), frame.double('a', 0)]).toEqual([5, 5]);
    await show({});
    expect([frame.version('a'), frame.value('a'), frame.double('a', 0), ints('a').length]).toEqual([
      0,
      undefined,
      0,
      0,
    ]);
  });

  it('gives a reader that skips frames the newest, with what changed in those it skipped', async () => {
    const { reader, frame, send, show, ints } = connect(transport);
    const [rare, busy] = [filled(1, 1), filled(1, 0)];
    await show({ rare, busy });
    const before = frame.version('rare');
    filled(1, 2, rare);
    for (let i = 1; i <= 10; i++) await send({ rare, busy: filled(1, i, busy) });
    reader.acquire();
    expect([frame.number, ints('rare')[0], ints('busy')[0]]).toEqual([11, 2, 10]);
    expect(frame.version('rare')).not.toBe(before);
  });

  it('leaves the frame that a blocked reader holds as it is', async () => {
    const { frame, publish, show, ints } = connect(transport);
    const a = filled(100, -1);
    await show({ a });
    const held = ints('a');
    for (let i = 0; i < 50; i++) publish({ a: filled(100 + i * 1000, i, a) });
    expect(frame.number).toBe(1);
    expect(held).toEqual(new Int32Array(100).fill(-1));
  });

  it('grows for a large frame, and gives the memory back when frames are small again', async () => {
    const { show, ints } = connect(transport);
    const a = filled(1, 0);
    for (let i = 0; i < 4; i++) await show({ a: filled(1_000_000, i, a), after: filled(1, 9) });
    expect([ints('a').length, ints('a').at(-1), ints('after')[0]]).toEqual([1_000_000, 3, 9]);
    for (let i = 0; i < 4; i++) {
      await show({ a: filled(1, i, a) });
      expect([...ints('a')]).toEqual([i]);
      expect(ints('a').buffer.byteLength).toBeLessThan(10_000);
    }
  });

  it('keeps the version and value of an unchanged section, and stops copying it', async () => {
    const { frame, show, ints } = connect(transport);
    const still = filled(1, 5);
    const value = new ValueBlock('value');
    await show({ still, value: value.set({ list: [1] }) });
    const [version, object] = [frame.version('still'), frame.value('value')];
    for (let i = 0; i < 6; i++) await show({ still, value: value.set({ list: [1] }) });
    // A write that the block is not told of would show if it were copied again.
    still.data[0] = 6;
    for (let i = 0; i < 6; i++) await show({ still, value });
    expect([frame.version('still'), ints('still')[0]]).toEqual([version, 5]);
    expect(frame.value('value')).toBe(object);
  });

  it('carries any plain value', async () => {
    const { frame, show } = connect(transport);
    const block = new ValueBlock('value');
    const values = [
      0,
      'é🙂',
      '',
      NaN,
      null,
      undefined,
      -Infinity,
      false,
      1n,
      [1, { a: new Map([[1, new Set('ab')]]) }],
      2,
    ];
    for (const value of values) {
      await show({ value: block.set(value) });
      expect(frame.value('value')).toEqual(value);
    }
  });

  it('calls back in the order asked, once a frame can be read', async () => {
    const { reader, frame, publish, settle } = connect(transport);
    const calls = [];
    const ask = (number) => reader.whenFrame(number, () => calls.push([number, frame.number >= number]));
    publish({});
    publish({});
    ask(2);
    ask(1);
    expect(calls).toEqual([]);
    await settle();
    ask(2);
    expect(calls).toEqual([2, 1, 2].map((number) => [number, true]));
  });

  it('shows exactly what was published, whatever comes, goes, moves or is skipped', async () => {
    const key = fc.constantFrom('a', 'b', 'c', 'd');
    const step = fc.record({
      writes: fc.array(fc.tuple(key, fc.constantFrom(0, 1, 16, 17, 100, 3000)), { maxLength: 2 }),
      keys: fc.uniqueArray(key),
      deliver: fc.boolean(),
      acquire: fc.boolean(),
    });
    await fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 15, maxLength: 30 }), async (steps) => {
        const { reader, frame, publish, settle, ints } = connect(transport);
        const blocks = { a: filled(0, 0), b: filled(0, 0), c: filled(0, 0), d: filled(0, 0) };
        const history = [{}];
        const text = (name) => blocks[name].data.subarray(0, blocks[name].length).join();
        let value = 0;
        for (const { writes, keys, deliver, acquire } of steps) {
          for (const [name, length] of writes) filled(length, ++value, blocks[name]);
          const sent = publish(Object.fromEntries(keys.map((name) => [name, blocks[name]])));
          if (sent) history.push(Object.fromEntries(keys.map((name) => [name, text(name)])));
          if (deliver) await settle();
          if (acquire) reader.acquire();
          if (deliver && acquire) expect(frame.number).toBe(history.length - 1);
          for (const name in blocks) expect(ints(name).join()).toBe(history[frame.number][name] ?? '');
        }
      }),
      { seed: 1, numRuns: 40 },
    );
  });
});

describe('a writer whose reader is blocked', () => {
  it('always has a buffer in shared memory', async () => {
    const { reader, frame, publish, settle } = connect('shared');
    expect(Array.from({ length: 9 }, () => publish({}))).not.toContain(false);
    await settle();
    reader.acquire();
    expect(frame.number).toBe(9);
  });

  it('runs out of buffers to transfer after three, and hears when one comes back', async () => {
    const { publish, settle, onReady } = connect('transfer');
    expect(Array.from({ length: 5 }, () => publish({}))).toEqual([true, true, true, false, false]);
    expect(onReady).not.toHaveBeenCalled();
    await settle();
    expect(onReady).toHaveBeenCalled();
    expect(publish({})).toBe(true);
  });
});

it('wakes a reader that was waiting before a shared channel had a frame, however soon a message reaches it', () => {
  const port = Object.assign(new EventTarget(), {
    postMessage: (data) => port.dispatchEvent(new MessageEvent('message', { data })),
    start() {},
  });
  const [writer, reader] = [createFrameWriter('shared', () => {}), createFrameReader('shared')];
  const woken = vi.fn();
  reader.whenFrame(1, woken);
  reader.connect(port);
  writer.connect(port);
  writer.publish(1, (put) => put('a', filled(2, 7)));
  expect(woken).toHaveBeenCalledOnce();
});
