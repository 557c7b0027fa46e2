import type { Category, Span } from '../../../shared/profiling/timeline.ts';
import type { Profile } from '../../../shared/profiling/trace.ts';

/** In milliseconds a call. */
export interface Figures {
  calls: number;
  mean: number;
  p95: number;
}

export interface Costs {
  /** A world's tick, on the sim thread. */
  tick: Figures | undefined;
  /** An animation frame, on the render thread. */
  frame: Figures | undefined;
  /** The sim's Systems and its publishing, costliest first. */
  systems: Map<string, Figures>;
}

/** The spans that a budget can name beside the Systems. */
export const publishing = ['engine.capture', 'engine.publish'];

const total = ({ calls, mean }: Figures): number => calls * mean;

/** Sums up the spans that began at or after `from`. */
export function sumUp({ sim, render }: Profile, from: number): Costs {
  function byName(spans: Span[], ...categories: Category[]): Map<string, Figures> {
    const lengths = new Map<string, number[]>();
    for (const { category, name, start, end } of spans) {
      if (start < from || !categories.includes(category)) continue;
      if (!lengths.has(name)) lengths.set(name, []);
      lengths.get(name)!.push(end - start);
    }
    const rows = Array.from(lengths, ([name, all]) => [name, figuresOf(all)] as const);
    return new Map(rows.toSorted(([, a], [, b]) => total(b) - total(a)));
  }

  return {
    tick: byName(sim.spans, 'tick').get('tick'),
    frame: byName(render.spans, 'frame').get('frame'),
    systems: byName(sim.spans, 'system', 'publish'),
  };
}

function figuresOf(lengths: number[]): Figures {
  const calls = lengths.length;
  const sorted = Float64Array.from(lengths).sort();
  return { calls, mean: sorted.reduce((sum, one) => sum + one) / calls, p95: sorted[Math.ceil(calls * 0.95) - 1] };
}

export function formatCosts({ tick, frame, systems }: Costs, top: number): string {
  const all = [...systems.values()].reduce((sum, figures) => sum + total(figures), 0);
  const cells = ({ calls, mean, p95 }: Figures): string[] => [String(calls), mean.toFixed(3), p95.toFixed(3)];
  const share = (figures: Figures): string => `${((total(figures) / (all || 1)) * 100).toFixed(1)}%`;
  const rows = [
    ['System', 'calls', 'mean ms', 'p95 ms', 'share'],
    ...[...systems].slice(0, top).map(([name, figures]) => [name, ...cells(figures), share(figures)]),
    [''],
    ...(tick ? [['tick (sim)', ...cells(tick)]] : []),
    ...(frame ? [['frame (render)', ...cells(frame)]] : []),
  ];
  const width = Math.max(...rows.map(([name]) => name.length));
  return rows
    .map(([name, ...rest]) => (name.padEnd(width) + rest.map((cell) => cell.padStart(10)).join('')).trimEnd())
    .join('\n');
}
