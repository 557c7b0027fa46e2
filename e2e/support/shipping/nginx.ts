import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { delimiter, dirname, join } from 'node:path';
import { root } from '../../../scripts/run.js';
import { run, start } from './shell.ts';

/** Serves `site` with the manual's configuration as it is written. Gives nothing where no nginx can be had. */
export async function startNginx(site: string, folder: string) {
  mkdirSync(folder);
  const nginx = await findNginx(folder);
  if (!nginx) return undefined;

  const [, defaultConfig] = /--conf-path=(\S+)/.exec(await run(folder, nginx.program, '-V'))!;
  const port = await freePort();
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path ${use};`);
  writeFileSync(
    join(folder, 'nginx.conf'),
    // One process, so that it stays the user who can read the site.
    `daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}
    http {
      include "${join(nginx.prefix, dirname(defaultConfig), 'mime.types')}";
      access_log off; ${temporary.join(' ')}
      server { listen 127.0.0.1:${port}; root "${site}"; include "${join(root, 'docs/examples/nginx.conf')}"; }
    }`,
  );
  const command = [nginx.program, '-p', folder, '-c', 'nginx.conf', '-e', 'stderr'];
  const { stop } = await start(folder, command, /\[notice\].*nginx\/\d/);
  return { origin: `http://127.0.0.1:${port}`, stop };
}

/** The system's nginx, or else apt's, unpacked into `folder`: installing it would also start it on port 80. */
async function findNginx(folder: string) {
  const onPath = (name: string) =>
    [...process.env.PATH!.split(delimiter), '/usr/sbin'].map((bin) => join(bin, name)).find(existsSync);
  const installed = onPath('nginx');
  if (installed) return { program: installed, prefix: '/' };
  if (!onPath('apt-get')) return undefined;

  const download = () => run(folder, 'apt-get', 'download', 'nginx', 'nginx-common');
  await download().catch(async (error: unknown) => {
    if (process.getuid?.() !== 0) throw error;
    await run(folder, 'apt-get', 'update', '-qq');
    await download();
  });
  for (const file of readdirSync(folder)) await run(folder, 'dpkg-deb', '--extract', file, 'unpacked');
  const prefix = join(folder, 'unpacked');
  const program = join(prefix, 'usr/sbin/nginx');
  return existsSync(program) ? { program, prefix } : undefined;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
