// Deletes all face data, so that none can be read back from the library's folder.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { listBackups } from '../../library/backups.ts';
import { isDamage } from '../../library/integrity.ts';
import type { EngineContext } from '../context.ts';
import { removeModel } from '../models/index.ts';
import { FACES } from './algorithm/descriptor.ts';
import { derivedFacesOf } from './derivedFaces.ts';
import { facePicturesFolder } from './facePictures.ts';
import { TAGGED_BY } from './people.ts';

/** The tags stay, as the user's own. */
const DELETE_FACES = `UPDATE photo_tags SET imported = ${TAGGED_BY.user} WHERE imported = ${TAGGED_BY.grouping};
  DELETE FROM faces; DELETE FROM people;`;
const DELETE_TRACES = 'DELETE FROM known_regions; DELETE FROM ungrouped_tags;';

function deleteFromBackup(path: string): void {
  const backup = new Sqlite(path);
  try {
    const has = (table: string) => backup.prepare('SELECT 1 FROM sqlite_schema WHERE name = ?').get(table);
    if (has('people') && backup.prepare('SELECT 1 FROM people UNION ALL SELECT 1 FROM faces').get())
      backup.exec(`BEGIN; ${DELETE_FACES} ${has('known_regions') ? DELETE_TRACES : ''} COMMIT; VACUUM`);
  } catch (error) {
    if (!isDamage(error)) throw error;
  } finally {
    backup.close();
  }
}

export async function forgetFaces(context: EngineContext): Promise<void> {
  const { db, derived, history, libraryPaths } = context;
  // First, or the faces would be found again at once.
  await removeModel(context, 'faces');
  const [descriptors, vectors] = [derived.table(FACES), derivedFacesOf(context)];
  db.write(['people', 'marks', 'descriptors'], () => {
    db.connection.exec(DELETE_FACES + DELETE_TRACES);
    descriptors.clear();
    vectors.clear();
  });
  history.clear();
  // Deleted rows linger in free pages and in the log.
  db.connection.exec('VACUUM main; VACUUM derived');
  db.connection.pragma('wal_checkpoint(TRUNCATE)');
  await rm(facePicturesFolder(libraryPaths), { recursive: true, force: true });
  for (const { name } of listBackups(libraryPaths)) deleteFromBackup(join(libraryPaths.backups, name));
}
