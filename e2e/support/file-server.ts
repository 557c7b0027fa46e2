import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { test as base } from './test.ts';

type File = Uint8Array | string | ((response: ServerResponse) => void);

export interface FileServer {
  /** Serves bytes, or lets a function answer, and returns the URL. */
  add(name: string, file: File): string;
  url(name: string): string;
  /** The name in each request so far. */
  requests: string[];
}

/** Adds `files`: another origin, which lets any page read what the test puts on it. */
export const test = base.extend<{ files: FileServer }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async files({}, use) {
    const files = new Map<string, File>();
    const requests: string[] = [];
    const server = createServer((request, response) => {
      const name = decodeURIComponent(request.url!.slice(1));
      const file = files.get(name);
      requests.push(name);
      response.setHeader('Access-Control-Allow-Origin', '*').setHeader('Cache-Control', 'no-store');
      if (typeof file === 'function') return file(response);
      response.statusCode = file === undefined ? 404 : 200;
      response.end(file);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const url = (name: string) => `http://127.0.0.1:${(server.address() as AddressInfo).port}/${name}`;

    await use({ url, requests, add: (name, file) => (files.set(name, file), url(name)) });
    server.close().closeAllConnections();
  },
});
