import { mkdir, writeFile } from 'node:fs/promises';
import { reseed } from './noise.ts';

/** Makes each file in `folder`. `npm run assets -- hero sky` makes only those whose names start so. */
export async function writeAssets(
  folder: URL,
  makers: Record<string, () => Uint8Array | Promise<Uint8Array>>,
): Promise<void> {
  const wanted = process.argv.slice(2);
  await mkdir(folder, { recursive: true });
  for (const [name, make] of Object.entries(makers)) {
    if (wanted.length > 0 && !wanted.some((start) => name.startsWith(start))) continue;
    reseed(1);
    const bytes = await make();
    await writeFile(new URL(name, folder), bytes);
    console.log(`${name}: ${Math.ceil(bytes.length / 1000)} kB`);
  }
}
