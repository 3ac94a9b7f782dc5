// Keeps faces and their groups up to date with the photos. What is left to do is read from the database.
import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';
import { TesseraError, toErrorData } from '../../../shared/errors.ts';
import { isInstalled } from '../../models/catalogue.ts';
import type { EngineContext } from '../context.ts';
import { FACES } from './algorithm/descriptor.ts';
import { derivedFacesOf, hasVectors } from './derivedFaces.ts';

const CHECK_EVERY_MS = 500;
/** While faces keep coming in, grouping is held to this share of the time. */
const SHARE_OF_TIME = 0.1;
const RETRY_AFTER_MS = 60_000;
const CHANGES_A_TRANSACTION = 200;

async function matchChangedPhotos(context: EngineContext, signal: AbortSignal): Promise<void> {
  const { db, derived } = context;
  const [table, stored] = [derived.table(FACES), derivedFacesOf(context)];
  const end = table.position();
  /** A new photo is on both sides. */
  const matched = new Set<number>();
  for (const side of ['descriptors', 'photos'] as const) {
    while (stored.progress[side] < end[side]) {
      const { matchFaces } = await import('./matching.ts');
      db.write([], () => {
        const after = stored.progress[side];
        const upTo = Math.min(end[side], after + CHANGES_A_TRANSACTION);
        const photoIds = new Set<number>();
        if (side === 'descriptors') table.eachDescribed(after, upTo, (id) => photoIds.add(id));
        else for (const [id] of table.changedPhotos(after, upTo)) photoIds.add(id);
        for (const id of photoIds.difference(matched)) matchFaces(context, id);
        if (side === 'descriptors') for (const id of photoIds) matched.add(id);
        stored.advance({ [side]: Math.max(after, upTo) });
      });
      await nextTurn();
      signal.throwIfAborted();
    }
  }
}

/** Returns the function that catches up. Behind a window that also happens unasked. */
export function peopleUpkeep(context: EngineContext): () => Promise<void> {
  const { db, libraryPaths, mode } = context;
  const closing = new AbortController();
  const inTurn = pLimit(1);

  const catchUp = () =>
    inTurn(async () => {
      closing.signal.throwIfAborted();
      // Vectors outlast the last face until its photo's leaving has been seen.
      const isInUse = isInstalled(libraryPaths.models, 'faces') || db.value('SELECT 1 FROM faces') || hasVectors(db);
      if (!isInUse || libraryPaths.readOnly) return;
      await matchChangedPhotos(context, closing.signal);
      while (derivedFacesOf(context).progress.grouped !== db.revision('people'))
        await (await import('./regroup.ts')).regroup(context, closing.signal);
    });

  let dueAt = 0;
  async function catchUpWhenDue(): Promise<void> {
    const start = Date.now();
    if (start < dueAt || inTurn.activeCount > 0) return;
    try {
      await catchUp();
      dueAt = start + (Date.now() - start) / SHARE_OF_TIME;
    } catch (error) {
      dueAt = Date.now() + RETRY_AFTER_MS;
      const message = `Faces could not be grouped. ${toErrorData(error).message}`;
      if (!closing.signal.aborted) context.emit({ type: 'notice', message });
    }
  }

  const timer = mode === 'watch' ? setInterval(catchUpWhenDue, CHECK_EVERY_MS) : undefined;
  context.onClose(async () => {
    clearInterval(timer);
    if (mode === 'once' && db.writes > 0) await catchUpWhenDue();
    closing.abort(new TesseraError('engine-stopped', 'Tessera is closing.'));
    await inTurn(() => {});
  });
  return catchUp;
}
