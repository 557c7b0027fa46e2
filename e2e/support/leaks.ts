import type { CDPSession } from '@playwright/test';

interface Dump {
  args?: { dumps?: { allocators?: object } };
}

interface HeapSnapshot {
  nodes: number[];
  strings: string[];
  snapshot: { meta: { node_fields: string[]; node_types: [string[]] } };
}

export interface HeapSurvey {
  /** Of live JavaScript values. It leaves out compiled code, which grows as V8 optimises. */
  bytes: number;
  /** What array buffers hold, which is outside the heap. */
  bufferBytes: number;
  /** How many objects there are of each class, the browser's own included. */
  classes: Map<string, number>;
}

/** Each GL context has transfer buffers of its own in the GPU process, which a memory dump lists. */
export async function countGpuBuffers(browser: CDPSession): Promise<number> {
  const names: string[] = [];
  const collect = ({ value }: { value: Dump[] }) => {
    for (const { args } of value) names.push(...Object.keys(args?.dumps?.allocators ?? {}));
  };
  browser.on('Tracing.dataCollected', collect);
  const includedCategories = ['disabled-by-default-memory-infra'];
  await browser.send('Tracing.start', { traceConfig: { includedCategories, excludedCategories: ['*'] } });
  await browser.send('Tracing.requestMemoryDump', { levelOfDetail: 'detailed' });
  await Promise.all([
    new Promise((resolve) => browser.once('Tracing.tracingComplete', resolve)),
    browser.send('Tracing.end'),
  ]);
  browser.off('Tracing.dataCollected', collect);
  return names.filter((name) => /^gpu\/transfer_memory\/[^/]+\/buffer_/.test(name)).length;
}

/** What is alive on one thread. */
export async function surveyHeap(thread: Pick<CDPSession, 'send' | 'on' | 'off'>): Promise<HeapSurvey> {
  let text = '';
  const collect = ({ chunk }: { chunk: string }) => void (text += chunk);
  thread.on('HeapProfiler.addHeapSnapshotChunk', collect);
  await thread.send('HeapProfiler.takeHeapSnapshot');
  thread.off('HeapProfiler.addHeapSnapshotChunk', collect);

  const { nodes, strings, snapshot } = JSON.parse(text) as HeapSnapshot;
  const { node_fields: fields, node_types } = snapshot.meta;
  const [nameAt, sizeAt] = [fields.indexOf('name'), fields.indexOf('self_size')];
  const survey: HeapSurvey = { bytes: 0, bufferBytes: 0, classes: new Map() };
  for (let at = 0; at < nodes.length; at += fields.length) {
    const [type, name, size] = [node_types[0][nodes[at]], strings[nodes[at + nameAt]], nodes[at + sizeAt]];
    if (/^(object|closure|array|regexp|.*string)$/.test(type)) survey.bytes += size;
    if (name === 'system / JSArrayBufferData') survey.bufferBytes += size;
    if (type === 'object' || type === 'native') survey.classes.set(name, (survey.classes.get(name) ?? 0) + 1);
  }
  return survey;
}
