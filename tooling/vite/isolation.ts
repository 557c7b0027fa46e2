import type { Plugin, PreviewServer, ViteDevServer } from 'vite';

export const ISOLATION_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** Serves everything cross-origin isolated, in development and in preview. */
export function isolation(): Plugin {
  return { name: 'triptych:isolation', configureServer: addHeaders, configurePreviewServer: addHeaders };
}

// Vite's own `server.headers` misses 304 answers, and a browser refuses a worker script that lacks the headers.
function addHeaders(server: ViteDevServer | PreviewServer): void {
  server.middlewares.use((_request, response, next) => {
    for (const [name, value] of Object.entries(ISOLATION_HEADERS)) response.setHeader(name, value);
    next();
  });
}
