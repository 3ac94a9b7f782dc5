// How a process without the indexing lock has the one that holds it look at the disk.
import type { Db } from './db.ts';

/** Returns a ticket for `isScanDone`. */
export function askForScan(db: Db): number {
  return db.write([], () => {
    db.bump('scans-asked');
    return lastScanAsked(db);
  });
}

export function lastScanAsked(db: Db): number {
  return db.revision('scans-asked');
}

export function isScanDone(db: Db, ticket: number): boolean {
  return db.revision('scans-done') >= ticket;
}

export function acknowledgeScan(db: Db, ticket: number): void {
  if (!isScanDone(db, ticket)) db.run("REPLACE INTO revisions VALUES ('scans-done', ?)", ticket);
}
