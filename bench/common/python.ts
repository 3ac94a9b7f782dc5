import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from './bench.ts';

/** A baseline's packages may bring ONNX Runtime and Hugging Face's client, which both report their use by default. */
const env = { ...process.env, ORT_DISABLE_TELEMETRY: '1', HF_HUB_DISABLE_TELEMETRY: '1' };

/** Runs a baseline's script in a virtual environment with these packages, and parses the JSON that it prints. */
export function runPython<Output>(packages: string[], script: string, ...args: string[]): Output {
  const folder = cacheFolder('python', packages);
  const python = join(folder, process.platform === 'win32' ? 'Scripts' : 'bin', 'python');
  const ready = join(folder, 'ready');
  if (!existsSync(ready)) {
    console.error(`Installing ${packages.join(', ')}`);
    execFileSync(process.platform === 'win32' ? 'python' : 'python3', ['-m', 'venv', folder]);
    execFileSync(python, ['-m', 'pip', 'install', '--quiet', ...packages]);
    writeFileSync(ready, '');
  }
  return JSON.parse(execFileSync(python, ['-c', script, ...args], { env, encoding: 'utf8', maxBuffer: 2 ** 28 }));
}
