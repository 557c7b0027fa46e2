import type { Engine } from 'triptych-engine';

export async function inspect(engine: Engine): Promise<() => void> {
  // #region open
  const { openInspector } = await import('triptych-engine/inspector');
  const close = openInspector(engine);
  // #endregion open
  return close;
}
