import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { presets as allPresets } from '../../src/shared/contract/regions.ts';
import type { Bench } from '../common/bench.ts';
import { printTable } from '../common/figures.ts';
import { fullLibrary } from '../common/fullLibrary.ts';
import { indexedLibrary } from '../common/libraries.ts';

export const about = 'The engine’s memory with every store in use (downloads the subject and words models)';
export const onlyByName = true;

/** A larger library gets only the largest preset, since all would take it 7 kB a photo on disk. */
const LARGEST_WITH_ALL_PRESETS = 100_000;

/** A process's peak starts at its parent's size, and this one may just have built the library. So a small one goes between. */
const RELAY = ['-e', "child_process.execFileSync(process.execPath, process.argv.slice(1), { stdio: 'inherit' })"];

export async function run({ folder, seed, sizes }: Bench): Promise<void> {
  await using source = await indexedLibrary(folder, 'learned');
  const rows = [];
  for (const size of sizes) {
    const presets = size <= LARGEST_WITH_ALL_PRESETS ? allPresets : (['malki'] as const);
    const libraryFolder = await fullLibrary(source, { size, seed, presets });
    const probe = [...RELAY, join(import.meta.dirname, '../common/memoryProbe.ts'), libraryFolder, ...presets];
    rows.push({ Photos: size, ...JSON.parse(execFileSync(process.execPath, probe, { encoding: 'utf8' })) });
  }
  printTable('Megabytes resident in the engine’s process, after each step', rows);
}
