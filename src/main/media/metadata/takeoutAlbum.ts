// The record that Google Takeout writes into the folder of each album. Scans read it, so it loads no parser.
import { readFile } from 'node:fs/promises';

export interface TakeoutAlbum {
  title: string;
  /** Tells two albums of one title apart. Newer Takeouts leave it out. */
  created: string;
}

/** `metadata.json`, which is named in the account's language. */
const RECORD_NAME = /^(m[eé]ta[^.]*|метадан[^.]*|μεταδεδομένα|メタデータ|元数据|中繼資料|메타데이터)\.json$/iu;
const MAX_RECORD_BYTES = 1 << 20;
const MAX_TITLE_LENGTH = 490;
/** Older Takeouts give a record to the folder of each year or day too. */
const DATE_FOLDER = /^(Photos from \d{4}|\d{4}-\d\d-\d\d( #\d+)?)$/;

export const mayBeAlbumRecord = (name: string, bytes: number): boolean =>
  bytes <= MAX_RECORD_BYTES && RECORD_NAME.test(name.normalize('NFC'));

/**
 * Any other file says nothing. A title alone could be any program's, so it counts only beside photos that have JSON
 * sidecars, or in a folder named Takeout.
 */
export async function readTakeoutAlbum(path: string, besideSidecars: boolean): Promise<TakeoutAlbum | undefined> {
  const json = await readFile(path, 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);
  const record = json?.albumData ?? json;
  if (typeof record?.title !== 'string' || record.photoTakenTime) return undefined;
  const title = record.title.trim().slice(0, MAX_TITLE_LENGTH).toWellFormed().normalize('NFC');
  const created = typeof record.date?.timestamp === 'string' ? record.date.timestamp : '';
  const isTakeout = created || besideSidecars || isInTakeout(path);
  return isTakeout && title && !DATE_FOLDER.test(title) ? { title, created } : undefined;
}

export const isInTakeout = (path: string): boolean => /[\\/]takeout[^\\/]*[\\/]/i.test(path);
