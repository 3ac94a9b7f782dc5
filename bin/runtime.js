// Runs on any Node from 20 up, so that it can find one recent enough for the rest.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { constants, homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { withLock } from './lock.js';

/** better-sqlite3 segfaults below 22.12, and TypeScript runs unbuilt from 22.18. */
const OLDEST = { major: 22, minor: 18 };
export const OLDEST_NODE_TARGET = `node${OLDEST.major}.${OLDEST.minor}`;

export class SetUpError extends Error {}

export const hasProgram = (name) => !spawnSync(name, ['--version']).error;

/** Runs a set-up step with its output on standard error, which keeps `--json` output clean. */
export function runStep(command, args, options = {}) {
  const { status, error } = spawnSync(command, args, { stdio: ['ignore', 2, 2], ...options });
  if (status !== 0) throw new SetUpError(`${[command, ...args].join(' ')} failed${error ? ` (${error.message})` : ''}`);
}

function isRecent() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  return major > OLDEST.major || (major === OLDEST.major && minor >= OLDEST.minor);
}

function installRecentNode() {
  const prefix = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'tessera', 'node-24');
  const node = process.platform === 'win32' ? join(prefix, 'node.exe') : join(prefix, 'bin', 'node');
  const unfinished = `${prefix}.unfinished`;
  const isInstalled = () => existsSync(node) && !existsSync(unfinished);
  if (isInstalled()) return node;
  if (!hasProgram('micromamba')) {
    throw new SetUpError(
      `Node ${OLDEST.major}.${OLDEST.minor} or later is needed, and this is ${process.versions.node}. Install Node 24 from nodejs.org.`,
    );
  }
  withLock(`${prefix}.lock`, () => {
    if (isInstalled()) return;
    console.error(`Installing Node 24 into ${prefix}`);
    writeFileSync(unfinished, '');
    rmSync(prefix, { recursive: true, force: true });
    runStep('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', 'nodejs=24']);
    rmSync(unfinished);
  });
  return node;
}

/** Hands the terminal to a child and ends as it ends. */
export function become(node, args, options = {}) {
  const env = { ...process.env, PATH: dirname(node) + delimiter + process.env.PATH };
  const child = spawn(node, args, { stdio: 'inherit', env, ...options });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => child.kill(signal));
  child.on('exit', (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
}

export async function onRecentNode(main) {
  try {
    if (!isRecent()) {
      return become(installRecentNode(), process.argv.slice(1), { stdio: ['inherit', 'inherit', 'inherit', 'ipc'] });
    }
    // A launcher that is killed outright cannot pass that on, but its channel closes.
    process.on('disconnect', () => process.kill(process.pid, 'SIGTERM')).channel?.unref();
    await main();
  } catch (error) {
    if (!(error instanceof SetUpError)) throw error;
    console.error(`tessera: ${error.message}`);
    process.exitCode = 1;
  }
}
