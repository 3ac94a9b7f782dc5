import { execFileSync } from 'node:child_process';
import { packageFile } from '../../src/main/hosts/common/installedFiles.ts';

export const runNode = (args: string[], input?: string) =>
  execFileSync(process.execPath, args, { input, stdio: 'pipe', maxBuffer: Number.POSITIVE_INFINITY });

/** Runs the built program as a user does, with `--json`. */
export const runTessera = (libraryFolder: string, args: string[], input?: string) =>
  runNode([packageFile('bin/tessera.js'), '--library', libraryFolder, '--json', ...args], input);
