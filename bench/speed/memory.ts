import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describers } from '../../src/main/engine/modules.ts';
import type { Bench } from '../common/bench.ts';
import { printTable } from '../common/figures.ts';
import { largeLibrary, type Perturb } from '../common/largeLibrary.ts';
import { indexedLibrary } from '../common/libraries.ts';
import { fingerprintsLike } from '../common/newFingerprints.ts';
import { scatterPositions } from '../common/positions.ts';
import { LARGEST } from './duplicates.ts';

export const about = 'The engine’s memory with every default index loaded (downloads the model)';
export const onlyByName = true;

export async function run({ folder, seed, sizes }: Bench): Promise<void> {
  await using source = await indexedLibrary(folder, 'learned');
  // A store's size does not depend on what its descriptors say. The number of duplicates does.
  const repeat: Perturb = (bytes) => bytes;
  const loaded = describers.filter(({ when, name }) => ['first', 'subject'].includes(when) && name !== 'duplicates');
  const repeated = Object.fromEntries(loaded.flatMap(({ kinds }) => kinds).map((kind) => [kind, repeat]));

  const rows = [];
  for (const size of sizes) {
    const withDuplicates = size <= LARGEST;
    const kinds = { ...repeated, ...(withDuplicates && (await fingerprintsLike(source, seed))) };
    const large = largeLibrary(source, { size, seed, kinds, thumbnails: withDuplicates });
    await large.engine.close();
    scatterPositions(large.libraryFolder, seed);
    const probe = [join(import.meta.dirname, '../common/memoryProbe.ts'), large.libraryFolder, String(withDuplicates)];
    const megabytes = Number(execFileSync(process.execPath, probe, { encoding: 'utf8' }));
    rows.push({
      Photos: size,
      Duplicates: withDuplicates ? 'searched' : 'not searched',
      'Resident, MB': megabytes,
    });
  }
  printTable('Memory of the engine’s process', rows);
}
