// All that the user made, as one JSON file.
import { writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Output } from '../../../shared/contract/index.ts';
import { type ErrorCode, TesseraError } from '../../../shared/errors.ts';
import { counted } from '../../../shared/plural.ts';
import { reasonFor } from '../../../shared/reasons.ts';
import { halveMiniature } from '../../compute/fingerprint/samePicture.ts';
import { writeNewFile } from '../../disk/newFile.ts';
import { removeAbandonedFiles } from '../../disk/temporaryFiles.ts';
import { storedFingerprint } from '../../indexing/identity/recognise.ts';
import type { Db } from '../../library/db.ts';
import type { EngineContext } from '../context.ts';
import { collectUserData } from './jsonExport.ts';
import { jsonFieldsOf, schemasOf, tagFieldsOf } from './jsonFields.ts';
import { USER_DATA_FORMAT, type UserData, userDataSchema } from './jsonFormat.ts';
import { mergeUserData } from './jsonImport.ts';
import { findExported } from './jsonMatch.ts';

const EXPORT_ERROR_CODES: Record<string, ErrorCode> = { EEXIST: 'conflict', ENOSPC: 'disk-full' };

export function userDataText(context: EngineContext): { text: string; photos: number } {
  const { db } = context;
  const fingerprintOf = (photo: { id: number; hash: string }) => {
    const fingerprint = storedFingerprint(context, photo);
    return fingerprint && halveMiniature(fingerprint);
  };
  const data = db.read(() => collectUserData(db, fingerprintOf));
  return { text: `${JSON.stringify(data, null, 1)}\n`, photos: data.photos.length };
}

export async function exportUserData(context: EngineContext, path: string): Promise<Output<'data.export'>> {
  const { text, photos } = userDataText(context);
  const write = (temporary: string) => writeFile(temporary, text, { flush: true });
  removeAbandonedFiles(dirname(path));
  await writeNewFile(path, write).catch((error) => {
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
  const { data, error } = userDataSchema(schemasOf(jsonFieldsOf(db)), schemasOf(tagFieldsOf(db))).safeParse(json);
  if (error) throw refuse(`${error.issues[0].path.join('.')}: ${error.issues[0].message}`);
  return data;
}

export async function importUserData(
  context: EngineContext,
  name: string,
  read: () => Promise<string>,
): Promise<Output<'data.import'>> {
  const { db, history, libraryPaths, workers } = context;
  const data = await readUserData(db, name, read);
  await workers.run('backUp', { libraryPaths, reason: 'before-import' });
  const { matched, label, unmatched, conflicts } = history.edit(['marks', 'photos', 'searches', 'settings'], () => {
    const merged = mergeUserData(db, data, findExported(context, data));
    // The marks that now wait under Missing can be undone too.
    return { ...merged, changed: 1, label: `Imported the marks of ${counted(merged.matched)}` };
  });
  return { changed: matched, label, unmatched, conflicts };
}
