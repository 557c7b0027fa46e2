interface ProfileNode {
  id: number;
  callFrame: { functionName: string; url?: string; lineNumber?: number };
}

export interface ProfileEvent {
  name: string;
  id?: string;
  args: { data?: { cpuProfile?: { nodes?: ProfileNode[]; samples?: number[] } } };
}

/** Prints the functions in which each thread of a trace was most often found. Inlined ones count as their callers. */
export function printProfiles(events: ProfileEvent[]): void {
  const chunks = events.filter(({ name }) => name === 'ProfileChunk');
  for (const thread of new Set(chunks.map(({ id }) => id))) {
    const parts = chunks.flatMap(({ id, args }) => (id === thread && args.data?.cpuProfile) || []);
    const frames = new Map(parts.flatMap(({ nodes = [] }) => nodes.map(({ id, callFrame }) => [id, callFrame])));
    const counts = new Map<string, number>();
    let total = 0;
    for (const sample of parts.flatMap(({ samples = [] }) => samples)) {
      const { functionName, url = '', lineNumber = -1 } = frames.get(sample)!;
      if (functionName === '(idle)') continue;
      const place = `${functionName} ${url.split('/').at(-1)}${url && `:${lineNumber + 1}`}`;
      counts.set(place, (counts.get(place) ?? 0) + 1);
      total++;
    }
    console.log(`\nThread ${thread}, ${total} samples`);
    for (const [place, count] of [...counts].toSorted(([, a], [, b]) => b - a).slice(0, 20)) {
      console.log(`${((count / total) * 100).toFixed(1).padStart(5)}% ${place}`);
    }
  }
}
