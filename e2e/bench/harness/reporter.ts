import { availableParallelism, cpus, loadavg, totalmem, type } from 'node:os';
import type { Reporter, TestCase, TestResult } from '@playwright/test/reporter';
import { reportName, type Report, type Row } from './report.ts';

/** Prints every benchmark's rows as one Markdown table, and what they were measured on. */
export default class TableReporter implements Reporter {
  readonly #reports: Report[] = [];
  readonly #load = loadavg()[0];

  onTestEnd(_: TestCase, { attachments }: TestResult): void {
    for (const { name, body } of attachments) if (name === reportName) this.#reports.push(JSON.parse(String(body)));
  }

  onEnd(): void {
    if (this.#reports.length === 0) return;
    const [{ browser, renderer }] = this.#reports;
    const rows = this.#reports.flatMap((report) => report.rows).map(toCells);
    const machine = `${cpus()[0].model.trim()}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB`;
    console.log(`\n${toTable(['Work', 'Triptych', 'Against', 'Figure', 'Target', 'Result'], rows)}\n`);
    console.log(`Hardware: ${machine}, ${type()}; load average ${this.#load.toFixed(1)} at the start`);
    console.log(`Browser: ${browser}\nRenderer: ${renderer}`);
  }
}

function toCells({ work, engine, peer: [name, peer], target }: Row): string[] {
  const times = [work, `${engine.toPrecision(3)} ms`, `${name}: ${peer.toPrecision(3)} ms`];
  const result = (met: boolean): string => (met ? 'met' : 'missed');
  const ratio = `${(engine / peer).toFixed(2)}×`;
  if (!target) return [...times, ratio, 'none', ''];
  if ('atMost' in target) return [...times, ratio, `at most ${target.atMost}×`, result(engine <= peer * target.atMost)];
  const less = peer / engine;
  return [...times, `${less.toFixed(1)}× less`, `at least ${target.timesLess}× less`, result(less >= target.timesLess)];
}

function toTable(head: string[], rows: string[][]): string {
  const widths = head.map((_, column) => Math.max(...[head, ...rows].map((row) => row[column].length)));
  const line = (cells: string[]): string => `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`;
  return [head, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}
