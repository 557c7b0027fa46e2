import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { findOverruns, readBudget } from './budget.ts';
import { formatCosts, sumUp } from './costs.ts';

function read(content) {
  const folder = mkdtempSync(join(tmpdir(), 'triptych-budget-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'budget.json'), content);
  return readBudget(join(folder, 'budget.json'));
}

const spans = (category, name, lengths, start = 10) =>
  lengths.map((length) => ({ category, name, start, end: start + length }));
const oneToTwenty = Array.from({ length: 20 }, (_, index) => 20 - index);
const sim = [
  ...spans('system', 'walk', [1000], 0),
  ...spans('system', 'walk', [35, 35]),
  ...spans('system', 'flock', oneToTwenty),
  ...spans('tick', 'tick', [4, 6]),
];
const costs = sumUp({ sim: { spans: sim }, render: { spans: [] } }, 10);

it('prints the Systems by their share, without the warm-up', () => {
  expect(
    formatCosts(costs, 5)
      .split('\n')
      .map((line) => line.split(/ {2,}/)),
  ).toEqual([
    ['System', 'calls', 'mean ms', 'p95 ms', 'share'],
    ['flock', '20', '10.500', '19.000', '75.0%'],
    ['walk', '2', '35.000', '35.000', '25.0%'],
    [''],
    ['tick (sim)', '2', '5.000', '6.000'],
  ]);
  expect(formatCosts(costs, 1)).not.toContain('walk');
});

it.each([
  [{ tick: { mean: 5.1, p95: 6.1 }, systems: { walk: { mean: 36 }, '*': { p95: 20 } } }, []],
  [{ tick: { mean: 5, p95: 7 } }, ['tick: mean is 5.000 ms, and must be under 5']],
  [{ systems: { '*': { mean: 11 } } }, ['System "walk": mean is 35.000 ms, and must be under 11']],
  [{ systems: { flock: { p95: 19 } } }, ['System "flock": p95 is 19.000 ms, and must be under 19']],
  [{ systems: { boss: { mean: 1 } } }, ['System "boss" never ran, so its limit could not be checked']],
])('holds the figures to %j', (budget, overruns) => {
  expect(findOverruns(read(JSON.stringify(budget)), costs)).toEqual(overruns);
});

it.each(['utf8', 'utf16le'])('reads %s with a byte order mark and CRLF', (encoding) => {
  const { systems } = read(Buffer.from('\uFEFF{\r\n"systems": { "señal": { "mean": 0.5 } }\r\n}\r\n', encoding));
  expect([...systems]).toEqual([['señal', { mean: 0.5 }]]);
});

it.each([
  ['', /budget\.json is not JSON/],
  ['{ "tick": { "mean": 1, } }', /is not JSON/],
  ['[]', /has \[\] at its top, where it needs an object/],
  ['{}', /sets no limit at its top/],
  ['{ "system": {} }', /key "system" at its top.*frame, systems, tick/],
  ['{ "tick": 4 }', /has 4 in "tick".*"mean"/],
  ['{ "systems": { "walk": { "avg": 1 } } }', /key "avg" in "walk".*mean, p95/],
  ['{ "tick": { "mean": "1ms" } }', /"1ms" as "mean" of "tick"/],
  ['{ "tick": { "p95": -1 } }', /-1 as "p95"/],
  ['{ "systems": { "a": { "mean": 1 }, "{": { "mean": 1 }, "a": { "p95": 1 } } }', /key "a" twice/],
])('refuses the budget %s', (text, message) => {
  expect(() => read(text)).toThrow(message);
});
