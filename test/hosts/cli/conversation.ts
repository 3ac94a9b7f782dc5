import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterAll } from 'vitest';
import { runCli } from '../../support/cli.ts';
import { builtCli } from '../../support/server.ts';

/** A temporary working folder with a library, for one test file. `ask` talks to one `tessera batch`, which is quick. */
export function setUpCli() {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), 'tessera-cli-')));
  const batch = spawn(process.execPath, [builtCli, '--library', 'library', 'batch'], {
    cwd,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  const closed = once(batch, 'close');
  const answers = createInterface(batch.stdout)[Symbol.asyncIterator]();
  afterAll(async () => {
    batch.stdin.end();
    await closed;
    rmSync(cwd, { recursive: true, force: true });
  });

  return {
    cwd,
    at: (name: string) => join(cwd, name),
    run: (...args: string[]) => runCli(['--library', 'library', ...args], { cwd }),
    async ask(...args: string[]) {
      batch.stdin.write(`${JSON.stringify(args)}\n`);
      return JSON.parse((await answers.next()).value!);
    },
  };
}
