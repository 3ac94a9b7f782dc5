// Copies the files of one shot, so that all of them arrive or none does.
import { existsSync, rmSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { makeFolder } from '../../disk/makeFolder.ts';
import { giveName } from '../../disk/newFile.ts';
import { removeTemporary, temporaryPathIn } from '../../disk/temporaryFiles.ts';
import { fillVerified } from '../../disk/verifiedCopy.ts';
import type { Db } from '../../library/db.ts';
import { forgetImported, type ImportedFile } from '../../library/imports.ts';
import { beginOperation, endOperation, unlessDiskFull } from '../../library/journal.ts';
import { contentHash } from '../../media/photoFile.ts';
import type { Placement } from './freeNames.ts';
import { copyingShot, type ShotCopies } from './operation.ts';
import { isPhoto, type SourceFile } from './shots.ts';
import { identityOf } from './strays.ts';

function nameAll(copies: ShotCopies['copies']): void {
  const named: string[] = [];
  try {
    for (const { temporary, path } of copies) {
      giveName(temporary, path);
      named.push(path);
    }
  } catch (error) {
    for (const path of named) rmSync(path, { force: true });
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    throw new Error('Another program took its name during the import. Import again, and it gets a number.');
  }
}

/**
 * The first placement is in the library, and a second is the second copy. `note` is given the library's new photos, in
 * the transaction after which no kill keeps them from their names. `strays` gains the names of hidden files whose
 * folder has left its path.
 */
export async function copyShot(
  db: Db,
  placements: Placement[],
  { signal, note, strays }: { signal: AbortSignal; note(photos: ImportedFile[]): void; strays: Set<string> },
): Promise<void> {
  const work = placements.flatMap(({ base, files }, index) =>
    files.map((file) => ({
      file,
      isSecond: index > 0,
      temporary: temporaryPathIn(dirname(base)),
      path: base + file.ending,
    })),
  );
  const copies = work.map(({ temporary, path }) => ({ temporary, path }));
  for (const { base } of placements) makeFolder(dirname(base));
  const folders = () => placements.map(({ base }) => identityOf(dirname(base))).join();
  const foldersAtStart = folders();

  const photos: ImportedFile[] = [];
  let entry = beginOperation(db, copyingShot, { copies, isWhole: false });
  let hasArrived = false;
  try {
    // The second copy is made from the first, which spares the card.
    const firstCopies = new Map<SourceFile, string>();
    for (const { file, isSecond, temporary, path } of work) {
      const hash = !isSecond && isPhoto(file) ? contentHash() : undefined;
      await fillVerified(firstCopies.get(file) ?? file.path, temporary, { signal, onPart: hash?.update });
      firstCopies.set(file, temporary);
      if (hash) photos.push({ path, hash: hash.digest(), bytes: file.bytes });
    }
    entry = db.write([], () => {
      note(photos);
      endOperation(db, entry);
      return beginOperation(db, copyingShot, { copies, isWhole: true });
    });
    nameAll(copies);
    hasArrived = true;
  } finally {
    await Promise.all(copies.map(({ temporary }) => removeTemporary(temporary)));
    if (folders() !== foldersAtStart) for (const { temporary } of copies) strays.add(basename(temporary));
    unlessDiskFull(() =>
      db.write([], () => {
        if (!hasArrived) for (const { path } of photos) forgetImported(db, path);
        endOperation(db, entry);
        // A drive that has gone has taken its hidden files along. This entry removes them once it is back.
        if (!copies.every(({ path }) => existsSync(dirname(path))))
          beginOperation(db, copyingShot, { copies, isWhole: hasArrived });
      }),
    );
  }
}
