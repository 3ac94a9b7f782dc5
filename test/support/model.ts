// The subject model, for tests that need the real one. It is fetched once, into the user's cache folder.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { CATALOGUE, IMAGE_GRAPH, installedFolder, WEIGHTS } from '../../src/main/models/catalogue.ts';
import { addressOf, download } from '../../src/main/models/download.ts';
import { loadRuntime } from '../../src/main/models/runtime.ts';

const cache = join(envPaths('tessera', { suffix: '' }).cache, 'test-models');
const builder = join(import.meta.dirname, '../../src/main/models/graph');
const builderHash = readdirSync(builder)
  .reduce((hash, file) => hash.update(readFileSync(join(builder, file))), createHash('sha256'))
  .digest('hex');

/** Holds the model as it is published, for `models.install` from a folder. */
export const publishedFolder = join(cache, CATALOGUE.subject.revision);
/** A models folder with the subject model in it. */
export const modelsFolder = join(cache, `prepared-${builderHash.slice(0, 10)}`);

/** Test files run side by side, so each makes the file in a folder of its own. */
async function makeOnce(folder: string, file: string, make: (scratch: string) => Promise<void>) {
  if (existsSync(join(folder, file))) return;
  mkdirSync(folder, { recursive: true });
  const scratch = mkdtempSync(join(cache, 'making-'));
  try {
    await make(scratch);
    renameSync(join(scratch, file), join(folder, file));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

async function obtain() {
  const [file] = CATALOGUE.subject.published;
  try {
    await loadRuntime();
    await makeOnce(publishedFolder, WEIGHTS, (scratch) =>
      download(addressOf(CATALOGUE.subject, file), join(scratch, WEIGHTS), file, {
        signal: new AbortController().signal,
        onProgress() {},
        patience: { retries: process.env.CI ? 3 : 0, firstPauseMs: 1000, silenceMs: process.env.CI ? 120_000 : 20_000 },
      }),
    );
  } catch (error) {
    if (process.env.CI) throw error;
    console.warn(`Skipping the tests that need the subject model. ${error}`);
    return false;
  }
  await makeOnce(installedFolder(modelsFolder, 'subject'), IMAGE_GRAPH, async (to) => {
    const { prepare } = await import('../../src/main/models/prepare.ts');
    prepare({ model: 'subject', from: publishedFolder, to });
  });
  return true;
}

/** For `describe.skipIf(!hasModel)`. Under CI, a model that cannot be had fails the file instead. */
export const hasModel = await obtain();

/** Installs the subject model in a library at once. */
export function giveModel(libraryFolder: string) {
  cpSync(modelsFolder, libraryPathsIn(libraryFolder).models, { recursive: true });
}
