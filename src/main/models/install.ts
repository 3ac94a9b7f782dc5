import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { ModelName } from '../../shared/contract/models.ts';
import { TesseraError } from '../../shared/errors.ts';
import { reasonFor } from '../../shared/reasons.ts';
import { renameWithRetries } from '../disk/rename.ts';
import { installedFolder, type Model } from './catalogue.ts';
import { addressOf, download, isIntact, type Transfer } from './download.ts';

export interface Installation extends Transfer {
  modelsFolder: string;
  name: ModelName;
  model: Model;
  /** A folder with the published files. Without one, they are downloaded. */
  from?: string;
  prepare(from: string, to: string): Promise<void>;
}

/** On Windows, a virus scanner may still hold a file in it. */
const deleteFolder = (path: string) => rm(path, { recursive: true, force: true, maxRetries: 10 });

/** Holds a download until it is whole, also between runs of the app. */
function workFolder(modelsFolder: string, name: ModelName): string {
  return `${installedFolder(modelsFolder, name)}.partial`;
}

async function checkFolder(folder: string, { model, signal }: Installation): Promise<void> {
  for (const file of model.published) {
    const path = join(folder, file.name);
    const problem = await isIntact(path, file, signal).then(
      (intact) => (intact ? undefined : 'It is another file, or a damaged copy.'),
      reasonFor,
    );
    signal.throwIfAborted();
    if (problem) {
      throw new TesseraError(
        'invalid-input',
        `${model.title} cannot be installed from ${path}. ${problem} The right file is at ${addressOf(model, file)}`,
      );
    }
  }
}

async function downloadInto(folder: string, installation: Installation): Promise<void> {
  const { model, onProgress } = installation;
  let finished = 0;
  for (const file of model.published) {
    await download(addressOf(model, file), join(folder, file.name), file, {
      ...installation,
      onProgress: (bytes) => onProgress(finished + bytes),
    });
    finished += file.bytes;
  }
}

/** Whenever this fails or is killed, the model is either installed whole or not at all. */
export async function install(installation: Installation): Promise<void> {
  const { modelsFolder, name, from, signal } = installation;
  const work = workFolder(modelsFolder, name);
  const prepared = join(work, 'prepared');
  if (from) await checkFolder(from, installation);
  await mkdir(work, { recursive: true });
  if (!from) await downloadInto(work, installation);
  await installation.prepare(from ?? work, prepared);
  signal.throwIfAborted();
  await deleteFolder(installedFolder(modelsFolder, name));
  await renameWithRetries(prepared, installedFolder(modelsFolder, name));
  await deleteFolder(work);
}

export async function uninstall(modelsFolder: string, name: ModelName): Promise<void> {
  await deleteFolder(installedFolder(modelsFolder, name));
  await deleteFolder(workFolder(modelsFolder, name));
}
