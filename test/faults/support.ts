import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, realpathSync, rmdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, type TestContext } from 'vitest';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { drawScene, writeFile } from '../support/pictures.ts';

/** Runs a job of `victim.ts`, killing it `killAfterMs` into its work. Returns the edits that it acknowledged. */
export async function runVictim(args: string[], killAfterMs?: number) {
  const child = spawn(process.execPath, [join(import.meta.dirname, 'victim.ts'), ...args], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  let output = '';
  child.stdout.on('data', (text) => {
    if (!output && killAfterMs !== undefined) setTimeout(() => child.kill('SIGKILL'), killAfterMs);
    output += text;
  });
  const [code, signal] = await once(child, 'close');
  expect(signal === 'SIGKILL' || code === 0).toBe(true);
  return output.split('\n').slice(1, -1);
}

export function expectSound(libraryFolder: string) {
  const { database, derived } = libraryPathsIn(libraryFolder);
  for (const path of [database, derived]) {
    const connection = new Sqlite(path);
    expect([connection.pragma('integrity_check', { simple: true }), connection.pragma('foreign_key_check')]).toEqual([
      'ok',
      [],
    ]);
    connection.close();
  }
}

/** Returns the folder of an empty disk of 12 MB, which lasts for one test. Without root, the test is skipped. */
export function mountDisk({ skip }: TestContext) {
  const disk = realpathSync(mkdtempSync(join(tmpdir(), 'tessera-disk-')));
  onTestFinished(() => {
    spawnSync('umount', ['--lazy', disk]);
    rmdirSync(disk);
  });
  skip(spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=12m', 'tmpfs', disk]).status !== 0, 'mounting a disk needs root');
  return disk;
}

const picture = await drawScene({ width: 32, height: 24 }).jpeg().toBuffer();

/** Small photos that differ only after the end of the picture, which is enough to give each its own hash. */
export function writeMany(folder: string, count: number, first = 0) {
  for (let index = first; index < first + count; index++) {
    writeFile(
      join(folder, `${Math.floor(index / 500)}`, `${index}.jpg`),
      Buffer.concat([picture, Buffer.from(String(index))]),
    );
  }
}

/** A stand-in for the workers' Node: a shell script that ends by starting the real one. */
export function nodeBehind(folder: string, script: (node: string) => string) {
  const path = writeFile(join(folder, 'node.sh'), `#!/bin/sh\n${script(`'${process.execPath}'`)} "$@"\n`);
  chmodSync(path, 0o755);
  return path;
}

/** `npm run faults` runs the suite at full size. */
export const FULL = process.env.TESSERA_FULL_FAULTS === '1';
