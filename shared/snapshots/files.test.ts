import { readFileSync } from 'node:fs';
import { crc32 } from '@foxglove/crc';
import fc from 'fast-check';
import { Transform, TriptychError } from 'triptych-engine/shared';
import { createTestEngine, openReplay } from 'triptych-engine/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { propertyRuns } from '../../tooling/test-support/property-runs.ts';
import { createRandomGame, Pet } from '../../tooling/test-support/random-game.ts';
import { coded } from '../../tooling/test-support/start-sim.ts';
import { maxFileSize, readFile, writeFile } from './file.ts';
import { replayFormat } from './replay-format.ts';
import { saveFormat } from './save-format.ts';

// Both are of the random game. They stand for what players have stored, so they are never made again.
const fixture = (name) => new Uint8Array(readFileSync(new URL(`fixtures/${name}`, import.meta.url)));
const [save, replay] = [fixture('version-1.save'), fixture('version-1.replay')];

async function start() {
  const errors = [];
  const t = await createTestEngine({ ...createRandomGame(), onError: (error) => errors.push(error) });
  onTestFinished(() => t.engine.dispose());
  return Object.assign(t, { errors });
}

describe('version 1', () => {
  it('of a save opens whole', async () => {
    const t = await start();
    t.input.press('D');
    await t.engine.restore(save);
    expect(t.engine.modes.stack.map(({ id, props }) => [id, props])).toEqual([
      ['roam', undefined],
      ['rest', { since: 'now' }],
    ]);
    expect([t.world.time.tick, t.world.query(Pet).length, t.engine.read('eaten')]).toEqual([65, 35, 9]);
    expect(readFile(saveFormat, await t.engine.snapshot())).toEqual(readFile(saveFormat, save));
  });

  it('of a replay plays to its hash', () => {
    expect(openReplay(replay, createRandomGame().sims).play()).toEqual({
      ticks: 31,
      divergence: undefined,
      hash: '17971128',
      recordedHash: '17971128',
    });
  });
});

const withNumber = (bytes, at, number) => {
  const copy = bytes.slice();
  new DataView(copy.buffer).setUint32(at, number, true);
  return copy;
};

describe.each([
  { format: saveFormat, code: 'BAD_SAVE', good: save, other: replay },
  { format: replayFormat, code: 'BAD_REPLAY', good: replay, other: save },
])('a $format.noun', ({ format, code, good, other }) => {
  it.each([
    ['empty', () => new Uint8Array(0), /is empty/],
    ['cut in its header', () => good.slice(0, 11), /cut short, at 11 bytes/],
    ['cut later', () => good.slice(0, 1000), new RegExp(`cut short, at 1000 of ${good.length}`)],
    ['too long', () => Uint8Array.of(...good, 10), /damaged/],
    ['of the other kind', () => other, /not a Triptych/],
    ["a server's error page", () => new TextEncoder().encode('<!doctype html>'), /not a Triptych/],
    ['passed through text', () => new TextEncoder().encode(new TextDecoder().decode(good)), /damaged|cut short/],
    ['text', () => 'TRIPSAVE', /must be bytes, not string/],
    ['newer', () => withNumber(good, 8, 3), /version 3, from a newer engine/],
    ['oversized', () => new ArrayBuffer(maxFileSize + 1), /513 MB, and the limit is 512 MB/],
  ])('that is %s is refused with the reason', (_, make, reason) => {
    expect(() => readFile(format, make())).toThrow(coded(code, reason));
  });

  it('reads the same from a view into a larger buffer', () => {
    const padded = Buffer.concat([Buffer.alloc(3), good, Buffer.alloc(2)]);
    expect(readFile(format, padded.subarray(3, -2))).toEqual(readFile(format, good));
  });

  it('with any bit flipped, or cut anywhere, is refused', () => {
    const place = fc.oneof(fc.nat(23), fc.nat(good.length - 1));
    const refused = fc.property(place, fc.nat(7), (at, bit) => {
      expect(() => readFile(format, good.with(at, good[at] ^ (1 << bit)))).toThrow(coded(code));
      expect(() => readFile(format, good.subarray(0, at))).toThrow(coded(code));
    });
    fc.assert(refused, { seed: 1, numRuns: 300 });
  });
});

/** Damage that the checksum cannot show: what an editor of saves, or a faulty writer, would make. */
function forgeries(format, good) {
  const reseal = (bytes) => withNumber(bytes, 16, crc32(bytes.subarray(20)));
  const edits = fc.array(
    fc.tuple(fc.integer({ min: 20, max: good.length - 1 }), fc.constantFrom(0, 1, 45, 48, 57, 127, 255)),
    { minLength: 1, maxLength: 3 },
  );
  const ofBytes = edits.map((all) => reseal(all.reduce((bytes, [at, value]) => bytes.with(at, value), good)));

  const wild = fc.constantFrom(
    -1,
    0,
    1,
    2,
    3,
    41,
    0.5,
    2 ** 31 - 1,
    2 ** 40,
    NaN,
    '',
    'Parent',
    null,
    [],
    {},
    new Array(2 ** 31),
  );
  const ofContent = fc.tuple(fc.array(fc.nat(), { minLength: 8, maxLength: 8 }), wild).map(([path, value]) => {
    const content = format.toStored(readFile(format, good)).stored;
    let [holder, key] = [{ content }, 'content'];
    // Mostly into the worlds, where the most can go wrong.
    if (path[0] % 4 > 0)
      [holder, key] = format === saveFormat ? [content, 'world'] : [content.start.worlds[0], 'image'];
    for (const step of path.slice(1)) {
      const keys = typeof holder[key] === 'object' ? Object.keys(holder[key] ?? {}) : [];
      if (keys.length > 0) [holder, key] = [holder[key], keys[step % keys.length]];
    }
    if (!ArrayBuffer.isView(holder) || typeof value === 'number') holder[key] = value;
    return writeFile({ ...format, toStored: (stored) => ({ version: 1, stored }) }, content);
  });
  return fc.oneof(ofBytes, { weight: 3, arbitrary: ofContent });
}

it('a forged save is restored whole, or refused with the game as it was', async () => {
  const t = await start();
  const outcomes = { restored: 0, refused: 0 };
  const property = fc.asyncProperty(forgeries(saveFormat, save), async (forged) => {
    await t.engine.restart();
    await t.step(2);
    const [before, memory] = [await t.engine.snapshot(), process.memoryUsage.rss()];
    const refusal = await t.engine.restore(forged).then(
      () => undefined,
      (error) => error,
    );
    expect(process.memoryUsage.rss() - memory).toBeLessThan(2 ** 28);
    outcomes[refusal ? 'refused' : 'restored']++;
    if (refusal) {
      expect(refusal).toBeInstanceOf(TriptychError);
      expect(Buffer.compare(await t.engine.snapshot(), before)).toBe(0);
    } else {
      const { world, modes } = readFile(saveFormat, forged);
      expect([t.world.time, t.engine.modes.stack.length]).toEqual([world.time, modes.length]);
      expect(t.world.query(Transform).length).toBeGreaterThan(10);
      // Wrong values may well make the game throw. They must not hang it.
      await t.step(3);
    }
  });
  const runs = propertyRuns(2, 120);
  await fc.assert(property, runs);
  expect(Math.min(outcomes.restored, outcomes.refused)).toBeGreaterThan(runs.numRuns / 6);
});

it('a forged replay plays to an end, or throws an error with a code', () => {
  const outcomes = { played: 0, refused: 0 };
  const property = fc.property(forgeries(replayFormat, replay), (forged) => {
    const memory = process.memoryUsage.rss();
    try {
      openReplay(forged, createRandomGame().sims).play(12);
      outcomes.played++;
    } catch (error) {
      expect(error).toBeInstanceOf(TriptychError);
      outcomes.refused++;
    }
    expect(process.memoryUsage.rss() - memory).toBeLessThan(2 ** 28);
  });
  const runs = propertyRuns(2, 100);
  fc.assert(property, runs);
  expect(Math.min(outcomes.played, outcomes.refused)).toBeGreaterThan(runs.numRuns * 0.15);
});
