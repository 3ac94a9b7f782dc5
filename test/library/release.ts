import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';

export const FIXTURE = join(import.meta.dirname, 'release-0.1.0');
/** Stands in the fixture for the folder that holds it. */
export const BASE = '{base}';

/** Lays out the photos, library and export that release 0.1.0 wrote, replacing `base/library`. */
export function unpackRelease(base: string) {
  const library = join(base, 'library');
  rmSync(library, { recursive: true, force: true });
  cpSync(FIXTURE, base, { recursive: true });
  const read = (name: string) => readFileSync(join(base, name), 'utf8').replaceAll(BASE, base.replaceAll('\\', '/'));
  writeFileSync(join(base, 'export.json'), read('export.json'));
  for (const name of readdirSync(library, { recursive: true, encoding: 'utf8' })) {
    if (!name.endsWith('.sql')) continue;
    // Only unsafe mode may fill the tables behind the text index.
    const db = new Sqlite(join(library, name.slice(0, -'.sql'.length))).unsafeMode();
    db.pragma('foreign_keys = OFF');
    db.transaction(() => db.exec(read(join('library', name))))();
    if (!name.startsWith('backups')) db.pragma('journal_mode = WAL');
    db.close();
    rmSync(join(library, name));
  }
}
