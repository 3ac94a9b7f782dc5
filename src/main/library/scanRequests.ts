// How a process without the indexing lock has the one that holds it look at the disk.
import type { Counter, Db } from './db.ts';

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

function raise(db: Db, counter: Counter, ticket: number): void {
  if (db.revision(counter) >= ticket) return;
  db.run(
    'INSERT INTO revisions VALUES (?, ?) ON CONFLICT DO UPDATE SET number = max(number, excluded.number)',
    counter,
    ticket,
  );
}

export function acknowledgeScan(db: Db, ticket: number): void {
  raise(db, 'scans-done', ticket);
}

/** Says that a process waits, not only for this scan but for the work that follows it. */
export function awaitWork(db: Db, ticket: number): void {
  raise(db, 'work-awaited', ticket);
}

/** The ticket that some process is still waiting on. */
export function awaitedWork(db: Db): number | undefined {
  const ticket = db.revision('work-awaited');
  return isWorkDone(db, ticket) ? undefined : ticket;
}

/** The process with the lock has done all that it will, which leaves out what is paused there or has failed. */
export function isWorkDone(db: Db, ticket: number): boolean {
  return db.revision('work-done') >= ticket;
}

export function acknowledgeWork(db: Db, ticket: number): void {
  raise(db, 'work-done', ticket);
}
