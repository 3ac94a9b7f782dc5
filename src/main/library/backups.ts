import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import type { Backup, BackupReason } from '../../shared/contract/backups.ts';
import { renameWithRetriesSync } from '../disk/rename.ts';
import { removeAbandonedFiles, temporaryPathIn } from '../disk/temporaryFiles.ts';
import { Db } from './db.ts';
import { assertSound } from './integrity.ts';
import { nameOfNow, type Places } from './places.ts';
import { readSetting } from './settings.ts';

export const DAY_MS = 86_400_000;

/** Each kind has its own bound, so that a run of one kind never pushes out another. */
const MAX_BACKUPS: Record<BackupReason, number> = {
  daily: 7,
  manual: 10,
  'before-import': 5,
  'before-restore': 5,
  'before-upgrade': 2,
};

/** Time, serial number and suffix. Version 0.1.0 wrote no serial number. */
const BACKUP_NAME = /^(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-([\d.]+Z)-(?:(\d+)-)?(.+)\.sqlite$/;

/** Ends the suffix of a backup of the library that stands in for a damaged one. */
const IN_RECOVERY = '-in-recovery';

export interface BackupRequest {
  places: Places;
  /** An upgrade names the format that it leaves, and each format has a bound of its own. */
  reason: Exclude<BackupReason, 'before-upgrade'> | `format-${number}`;
}

function reasonOf(suffix: string): BackupReason {
  if (suffix.startsWith('format-')) return 'before-upgrade';
  return (Object.keys(MAX_BACKUPS) as BackupReason[]).find((reason) => suffix.startsWith(reason)) ?? 'manual';
}

/** Last made first. Serial numbers give the order, because the clock may have been wrong. */
function backupFiles(places: Places) {
  const names = existsSync(places.backups) ? readdirSync(places.backups) : [];
  const files = names.flatMap((name) => {
    const match = BACKUP_NAME.exec(name);
    if (!match) return [];
    const [, hour, minute, second, serial = 0, suffix] = match;
    return { name, madeAt: `${hour}:${minute}:${second}`, serial: Number(serial), suffix };
  });
  return files.sort((a, b) => b.serial - a.serial || Date.parse(b.madeAt) - Date.parse(a.madeAt));
}

/** Last made first. */
export function listBackups(places: Places): Backup[] {
  return backupFiles(places).map(({ name, madeAt, suffix }) => ({ name, madeAt, reason: reasonOf(suffix) }));
}

/** The last one from before the database was found damaged. */
export function lastGoodBackup(places: Places): Backup | undefined {
  return listBackups(places).find(({ name }) => !name.includes(IN_RECOVERY));
}

function dailyBackupTimes(places: Places): number[] {
  return listBackups(places).flatMap(({ reason, madeAt }) => (reason === 'daily' ? Date.parse(madeAt) : []));
}

export function isBackupDue(places: Places): boolean {
  const [last = 0] = dailyBackupTimes(places);
  const age = Date.now() - last;
  return age < 0 || age > DAY_MS;
}

/**
 * A time that has surely passed, by which to judge what has expired: the earliest that the clock showed today and at
 * each daily backup. A clock that is ahead moves it only after a week of use.
 */
export function confirmedTime(places: Places): number {
  const times = dailyBackupTimes(places);
  return times.length > 0 ? Math.min(Date.now(), ...times) : 0;
}

/** Copies the database if it is sound, so that damage never pushes good backups out. */
export function backUp({ places, reason }: BackupRequest): void {
  mkdirSync(places.backups, { recursive: true });
  removeAbandonedFiles(places.backups);
  const partial = temporaryPathIn(places.backups);
  const connection = new Sqlite(places.database, { readonly: true });
  let suffix: string = reason;
  try {
    assertSound(connection);
    if (readSetting(new Db(connection), 'setAsideAs') !== null) suffix += IN_RECOVERY;
    connection.prepare('VACUUM INTO ?').run(partial);
    const serial = (backupFiles(places)[0]?.serial ?? 0) + 1;
    renameWithRetriesSync(partial, join(places.backups, `${nameOfNow()}-${serial}-${suffix}.sqlite`));
  } finally {
    connection.close();
    rmSync(partial, { force: true });
  }
  const ofThisKind = backupFiles(places).filter((file) => file.suffix === suffix);
  for (const { name } of ofThisKind.slice(MAX_BACKUPS[reasonOf(reason)]))
    rmSync(join(places.backups, name), { force: true });
}
