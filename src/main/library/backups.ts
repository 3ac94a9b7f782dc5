import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import type { Backup, BackupReason } from '../../shared/contract/backups.ts';
import { renameWithRetriesSync } from '../disk/rename.ts';
import { removeAbandonedFiles, temporaryPathIn } from '../disk/temporaryFiles.ts';
import { Db } from './db.ts';
import { assertSound } from './integrity.ts';
import { type LibraryPaths, nameOfNow } from './libraryPaths.ts';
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
  libraryPaths: LibraryPaths;
  /** An upgrade names the format that it leaves, and each format has a bound of its own. */
  reason: Exclude<BackupReason, 'before-upgrade'> | `format-${number}`;
}

function reasonOf(suffix: string): BackupReason {
  if (suffix.startsWith('format-')) return 'before-upgrade';
  return (Object.keys(MAX_BACKUPS) as BackupReason[]).find((reason) => suffix.startsWith(reason)) ?? 'manual';
}

/** Last made first. Serial numbers give the order, because the clock may have been wrong. */
function backupFiles(libraryPaths: LibraryPaths) {
  const names = existsSync(libraryPaths.backups) ? readdirSync(libraryPaths.backups) : [];
  const files = names.flatMap((name) => {
    const match = BACKUP_NAME.exec(name);
    if (!match) return [];
    const [, hour, minute, second, serial = 0, suffix] = match;
    return { name, madeAt: `${hour}:${minute}:${second}`, serial: Number(serial), suffix };
  });
  return files.sort((a, b) => b.serial - a.serial || Date.parse(b.madeAt) - Date.parse(a.madeAt));
}

/** Last made first. */
export function listBackups(libraryPaths: LibraryPaths): Backup[] {
  return backupFiles(libraryPaths).map(({ name, madeAt, suffix }) => ({ name, madeAt, reason: reasonOf(suffix) }));
}

/** The last one from before the database was found damaged. */
export function lastGoodBackup(libraryPaths: LibraryPaths): Backup | undefined {
  return listBackups(libraryPaths).find(({ name }) => !name.includes(IN_RECOVERY));
}

function dailyBackupTimes(libraryPaths: LibraryPaths): number[] {
  return listBackups(libraryPaths).flatMap(({ reason, madeAt }) => (reason === 'daily' ? Date.parse(madeAt) : []));
}

export function isBackupDue(libraryPaths: LibraryPaths): boolean {
  const [last = 0] = dailyBackupTimes(libraryPaths);
  return new Date(last).toDateString() !== new Date().toDateString();
}

/**
 * A time that has surely passed, by which to judge what has expired: the earliest that the clock showed today and at
 * each daily backup. A clock that is ahead moves it only after a week of use.
 */
export function confirmedTime(libraryPaths: LibraryPaths): number {
  const times = dailyBackupTimes(libraryPaths);
  return times.length > 0 ? Math.min(Date.now(), ...times) : 0;
}

/** Copies the database if it is sound, so that damage never pushes good backups out. */
export function backUp({ libraryPaths, reason }: BackupRequest): void {
  mkdirSync(libraryPaths.backups, { recursive: true });
  removeAbandonedFiles(libraryPaths.backups);
  const partial = temporaryPathIn(libraryPaths.backups);
  const connection = new Sqlite(libraryPaths.database, { readonly: true });
  let suffix: string = reason;
  try {
    assertSound(connection);
    if (readSetting(new Db(connection), 'setAsideAs') !== null) suffix += IN_RECOVERY;
    connection.prepare('VACUUM INTO ?').run(partial);
    const serial = (backupFiles(libraryPaths)[0]?.serial ?? 0) + 1;
    renameWithRetriesSync(partial, join(libraryPaths.backups, `${nameOfNow()}-${serial}-${suffix}.sqlite`));
  } finally {
    connection.close();
    rmSync(partial, { force: true });
  }
  const ofThisKind = backupFiles(libraryPaths).filter((file) => file.suffix === suffix);
  for (const { name } of ofThisKind.slice(MAX_BACKUPS[reasonOf(reason)]))
    rmSync(join(libraryPaths.backups, name), { force: true });
}
