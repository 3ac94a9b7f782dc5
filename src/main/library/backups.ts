import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import type { Backup } from '../../shared/contract/library.ts';
import { assertSound } from './integrity.ts';
import { nameOfNow, type Places } from './places.ts';

export const DAY_MS = 86_400_000;
const DAILY_BACKUPS_KEPT = 7;
const BACKUP_NAME = /^(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-([\d.]+Z)-.+\.sqlite$/;

/** Newest first. */
export function listBackups(places: Places): Backup[] {
  const names = existsSync(places.backups) ? readdirSync(places.backups) : [];
  return names
    .filter((name) => BACKUP_NAME.test(name))
    .sort()
    .reverse()
    .map((name) => ({ name, madeAt: name.replace(BACKUP_NAME, '$1:$2:$3') }));
}

export function isBackupDue(places: Places): boolean {
  const [latest] = listBackups(places);
  return !latest || Date.now() - Date.parse(latest.madeAt) > DAY_MS;
}

/** Copies the database if it is sound, so that damage never pushes good backups out. */
export function backUp({ places, reason }: { places: Places; reason: string }): void {
  mkdirSync(places.backups, { recursive: true });
  const partial = join(places.backups, `${process.pid}.partial`);
  const connection = new Sqlite(places.database, { readonly: true });
  try {
    assertSound(connection);
    rmSync(partial, { force: true });
    connection.prepare('VACUUM INTO ?').run(partial);
    renameSync(partial, join(places.backups, `${nameOfNow()}-${reason}.sqlite`));
  } finally {
    connection.close();
    rmSync(partial, { force: true });
  }
  const daily = listBackups(places).filter(({ name }) => name.endsWith('-daily.sqlite'));
  for (const { name } of daily.slice(DAILY_BACKUPS_KEPT)) rmSync(join(places.backups, name), { force: true });
}
