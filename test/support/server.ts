import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '../../src/shared/contract/index.ts';
import { unwrap } from '../../src/shared/errors.ts';

/** The built command line. `npm test` builds it first; by hand, `npm run build` does. */
export const builtCli = join(import.meta.dirname, '../../out/main/cli.js');

export interface ServerOptions {
  folders?: string[];
  /** By default a new one, which is deleted at the end. */
  libraryFolder?: string;
  env?: Record<string, string>;
}

/** Runs `tessera serve`. It needs no test runner, so scripts can use it too. */
export async function startServer({ folders = [], libraryFolder, env }: ServerOptions = {}) {
  const library = libraryFolder ?? mkdtempSync(join(tmpdir(), 'tessera-library-'));
  const child = spawn(process.execPath, [builtCli, '--library', library, 'serve', ...folders], {
    env: { ...process.env, ...env },
  });
  let log = '';
  child.stderr.on('data', (chunk) => {
    log += chunk;
  });
  const exited = once(child, 'close');
  const [url]: string[] = await Promise.race([
    once(createInterface(child.stdout), 'line'),
    exited.then(() => Promise.reject(new Error(`The server did not start:\n${log}`))),
  ]);

  const call: Client['call'] = async (name, input) => {
    const address = new URL(url);
    address.pathname = `/api/${name}`;
    return unwrap(await (await fetch(address, { method: 'POST', body: JSON.stringify(input) })).json());
  };

  return {
    url,
    libraryFolder: library,
    pid: child.pid!,
    call,
    /** What the server has written to standard error. */
    log: () => log,
    /** Resolves when every photo of every folder is searchable without a model. */
    indexed: () => call('index.run', { features: 'classic' }),
    async close() {
      child.kill();
      await Promise.race([exited, sleep(10_000, undefined, { ref: false })]);
      child.kill('SIGKILL');
      if (!libraryFolder) rmSync(library, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

export type Server = Awaited<ReturnType<typeof startServer>>;
