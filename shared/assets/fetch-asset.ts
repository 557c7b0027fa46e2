import { fail } from '../errors/triptych-error.ts';
import type { OnBytes } from './assets.ts';

/** Far more than a player would wait for, and well under what ends a tab. */
const maxBytes = 512 * 2 ** 20;

export function failAsset(url: string, reason: string, cause?: unknown): never {
  const shown = url.startsWith('data:') ? `${url.slice(0, 40)}…` : url;
  return fail('ASSET_FAILED', `Could not load ${shown}: ${reason}`, cause);
}

/** Downloads a file whole. Whatever goes wrong, short of an abort, the error has its URL and the reason. */
export async function fetchAsset(url: string, signal: AbortSignal, onBytes: OnBytes): Promise<ArrayBuffer> {
  const response = await fetch(url, { signal }).catch((cause: unknown) => {
    signal.throwIfAborted();
    return failAsset(url, whyRefused(url), cause);
  });
  const { ok, status, headers, body } = response;
  // Many servers answer any unknown path with the site's front page.
  const isPage = headers.get('Content-Type')?.startsWith('text/html');
  if (status === 404 || (ok && isPage)) {
    failAsset(url, `it is missing (the server sent ${ok ? 'an HTML page in its place' : '404'}). Check the path.`);
  }
  if (!ok || !body) failAsset(url, `the server answered ${status}.`);

  // The length of a compressed response is that on the wire. Another origin hides that it is, so the count passes it.
  const total = headers.has('Content-Encoding') ? 0 : Number(headers.get('Content-Length'));
  let loaded = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      loaded += chunk.length;
      if (Math.max(loaded, total) > maxBytes) return stream.error();
      onBytes(loaded, loaded > total ? 0 : total);
      stream.enqueue(chunk);
    },
  });
  onBytes(0, total);
  const bytes = await new Response(body.pipeThrough(counter)).arrayBuffer().catch((cause: unknown) => {
    signal.throwIfAborted();
    if (Math.max(loaded, total) > maxBytes) failAsset(url, `it is over the limit of ${maxBytes / 2 ** 20} MB.`);
    return failAsset(url, `the download broke off after ${loaded} bytes.`, cause);
  });
  if (loaded === 0) failAsset(url, 'it is empty.');
  onBytes(loaded, loaded);
  return bytes;
}

/** Browsers hide from scripts why a request failed, so for another origin both likely reasons are given. */
function whyRefused(url: string): string {
  const { origin, protocol } = new URL(url);
  if (!protocol.startsWith('http') || origin === globalThis.location?.origin) return 'the request failed.';
  return `the request failed. Unless ${origin} is down, it must allow this page with an Access-Control-Allow-Origin header.`;
}
