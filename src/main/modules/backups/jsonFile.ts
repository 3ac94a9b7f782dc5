// All that the user made, as one JSON file.
import { writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { z } from 'zod';
import type { Output } from '../../../shared/contract/index.ts';
import { type ErrorCode, TesseraError } from '../../../shared/errors.ts';
import { counted } from '../../../shared/plural.ts';
import { reasonFor } from '../../../shared/reasons.ts';
import { writeNewFile } from '../../disk/newFile.ts';
import { removeAbandonedFiles } from '../../disk/temporaryFiles.ts';
import type { Db } from '../../library/db.ts';
import type { EngineContext } from '../context.ts';
import { writeUserData } from './jsonExport.ts';
import { jsonFieldsOf, schemasOf, tagFieldsOf } from './jsonFields.ts';
import { USER_DATA_FORMAT, type UserData, userDataSchema } from './jsonFormat.ts';
import { mergeUserData } from './jsonImport.ts';
import { findExported } from './jsonMatch.ts';

const EXPORT_ERROR_CODES: Record<string, ErrorCode> = { EEXIST: 'conflict', ENOSPC: 'disk-full' };

export async function exportUserData(context: EngineContext, path: string): Promise<Output<'data.export'>> {
  let photos = 0;
  async function write(temporary: string): Promise<void> {
    const file = await open(temporary, 'w');
    try {
      photos = writeUserData(context, (text) => writeFileSync(file.fd, text));
      await file.sync();
    } finally {
      await file.close();
    }
  }
  removeAbandonedFiles(dirname(path));
  await writeNewFile(path, write).catch((error) => {
    // The fault is the library's, and the engine must learn of damage.
    if (error instanceof Sqlite.SqliteError) throw error;
    const reason = error.code === 'ENOENT' ? 'Its folder does not exist.' : reasonFor(error);
    throw new TesseraError(EXPORT_ERROR_CODES[error.code] ?? 'invalid-input', `${path} was not written. ${reason}`);
  });
  return { photos };
}

async function readUserData(db: Db, name: string, read: () => Promise<string>): Promise<UserData> {
  const refuse = (reason: string) => new TesseraError('invalid-input', `${name} was not imported. ${reason}`);
  let json: { tessera?: unknown } | null;
  try {
    json = JSON.parse(await read());
  } catch (error) {
    throw refuse(error instanceof SyntaxError ? `It is not JSON: ${error.message}` : reasonFor(error));
  }
  if (typeof json?.tessera !== 'number') throw refuse('It is not an export of Tessera.');
  if (json.tessera > USER_DATA_FORMAT) throw refuse(`It comes from a newer Tessera (format ${json.tessera}).`);
  const schema = userDataSchema(schemasOf(jsonFieldsOf(db)), schemasOf(tagFieldsOf(db)));
  const { data, error } = z.compile(schema).safeParse(json);
  if (error) throw refuse(`${error.issues[0].path.join('.')}: ${error.issues[0].message}`);
  return data;
}

/** Changes with any write, by this connection or another. */
const writesSoFar = (db: Db) => db.value("SELECT total_changes() || ' ' || data_version FROM pragma_data_version");

export async function importUserData(
  context: EngineContext,
  name: string,
  read: () => Promise<string>,
): Promise<Output<'data.import'>> {
  const { db, history, libraryPaths, workers } = context;
  workers.warmUp();
  const data = await readUserData(db, name, read);
  const findNow = async () => db.read(() => ({ writes: writesSoFar(db), match: findExported(context, data) }));
  // The photos are found while a worker makes the backup, and again only if anything is written meanwhile.
  const [, early] = await Promise.all([workers.run('backUp', { libraryPaths, reason: 'before-import' }), findNow()]);
  const { matched, label, unmatched, conflicts } = history.edit(['marks', 'photos', 'searches', 'settings'], () => {
    const merged = mergeUserData(
      db,
      data,
      early.writes === writesSoFar(db) ? early.match : findExported(context, data),
    );
    // The marks that now wait under Missing can be undone too.
    return { ...merged, changed: 1, label: `Imported the marks of ${counted(merged.matched)}` };
  });
  return { changed: matched, label, unmatched, conflicts };
}
