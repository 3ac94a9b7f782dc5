// Looks into a directory for the photos of a folder, by their content.
import { join } from 'node:path';
import type { ScannedFile } from '../../library/files.ts';
import { type DirectoryTree, type KnownPhoto, photosWithin } from '../../library/lineage.ts';
import { driveOf } from '../scanning/drives.ts';
import { readDirectory } from '../scanning/readDirectory.ts';
import { type StageSetup, unlessFatal } from '../stages/stage.ts';
import { isEditOf } from './edits.ts';
import { withDecodedFingerprint, withFingerprint } from './recognise.ts';

/** Uncompressed files of one camera all have one size, and reading all of another card would take minutes. */
const MAX_FILES_HASHED = 200;
const MAX_FILES_DECODED = 20;

async function* picturesIn(path: string, countsBlocks: boolean): AsyncGenerator<ScannedFile & { path: string }> {
  const listing = await readDirectory(path, { follows: () => false, countsBlocks }).catch(() => undefined);
  for (const file of listing?.files ?? []) yield { ...file, path: join(path, file.name) };
  for (const { name } of listing?.directories ?? []) yield* picturesIn(join(path, name), countsBlocks);
}

/** Whether the pictures under `path` include any of the tree's photos, are all others, or are none at all. */
export async function whosePhotos(
  setup: Pick<StageSetup, 'db' | 'derived' | 'pool'>,
  tree: DirectoryTree,
  path: string,
): Promise<'ours' | 'others' | 'none'> {
  const { db, derived, pool } = setup;
  const photos = photosWithin(db, tree);
  const byPath = new Map(
    photos.map((photo) => [join(path, photo.subpath.slice(tree.subpath.length), photo.name), photo]),
  );
  const [hashes, sizes] = [new Set(photos.map(({ hash }) => hash)), new Set(photos.map(({ bytes }) => bytes))];

  let [found, hashed] = [0, 0];
  const atKnownPaths: [ScannedFile & { path: string }, KnownPhoto][] = [];
  for await (const file of picturesIn(path, (await driveOf(path)).countsBlocks)) {
    found++;
    const known = byPath.get(file.path);
    // Reading a cloud placeholder would download it.
    if (file.obstacle && known?.bytes === file.bytes) return 'ours';
    if (file.obstacle) continue;
    if (known) atKnownPaths.push([file, known]);
    if (!sizes.has(file.bytes) || hashed++ >= MAX_FILES_HASHED) continue;
    const result = await pool.run('hashFile', { path: file.path }).catch(unlessFatal);
    if (result && hashes.has(result.hash)) return 'ours';
  }

  // Every file may have been edited since, as when another program wrote keywords into them.
  for (const [file, photo] of atKnownPaths.slice(0, MAX_FILES_DECODED)) {
    const decoded = await derived.decode(pool, file.path, null).catch(unlessFatal);
    if (!decoded) continue;
    const candidate = withDecodedFingerprint({ ...photo, ...file }, decoded);
    // As a peer, it must show the same picture: a name and a capture time are not enough.
    if (isEditOf(withFingerprint(setup, { ...photo, damaged: 0 }), candidate, 'peer')) return 'ours';
  }
  return found > 0 ? 'others' : 'none';
}
