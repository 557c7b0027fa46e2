import { availableParallelism, cpus, loadavg, totalmem, type } from 'node:os';
import { basename } from 'node:path';
import type { Reporter, TestCase, TestResult } from '@playwright/test/reporter';
import { reportName, type Figures } from './rows.ts';
import { toMarkdown } from './table.ts';
import { writeDocs } from './write-docs.ts';

const hardware = `${cpus()[0].model.trim()}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()}`;

/** Prints every benchmark's rows as one Markdown table. With `BENCH_WRITE=1` they go into the docs too. */
export default class TableReporter implements Reporter {
  readonly #figures: Figures[] = [];
  readonly #failed = new Set<string>();
  readonly #load = loadavg()[0];

  onTestEnd({ location }: TestCase, { attachments, status }: TestResult): void {
    const benchmark = basename(location.file, '.bench.ts');
    if (status !== 'passed' && status !== 'skipped') this.#failed.add(benchmark);
    for (const { name, body } of attachments) {
      if (name === reportName) this.#figures.push({ benchmark, hardware, ...JSON.parse(String(body)) });
    }
  }

  onEnd(): void {
    if (this.#figures.length === 0) return;
    console.log(`\n${toMarkdown(this.#figures)}\n\nThe load average was ${this.#load.toFixed(1)} at the start.`);
    if (!process.env.BENCH_WRITE) return;
    // A failure means that two sides may have done different work.
    writeDocs(this.#figures.filter(({ benchmark }) => !this.#failed.has(benchmark)));
    console.log('Wrote docs/performance.md and its chart.');
    if (this.#failed.size > 0) console.log(`Left as they were, having failed: ${[...this.#failed].join(', ')}.`);
  }
}
