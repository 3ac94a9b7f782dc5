// Runs grouping on the library's faces, and writes down what it finds.

import { setImmediate as nextTurn } from 'node:timers/promises';
import { batchesOf } from '../../../shared/batches.ts';
import type { EngineContext } from '../context.ts';
import { group } from './algorithm/grouping.ts';
import { NO_LOOK } from './algorithm/looks.ts';
import { derivedFacesOf } from './derivedFaces.ts';
import { photoIdOf } from './faces.ts';
import { addPerson, tagGroupedPhotos } from './people.ts';
import { allFaces } from './snapshot.ts';

const FACES_A_TRANSACTION = 2000;

/** It stops if the user or another process changes faces meanwhile. What it has not written then waits for the next run. */
export async function regroup(context: EngineContext, signal: AbortSignal): Promise<void> {
  const { db } = context;
  // A restore raises `settings`.
  const currentRevision = () => db.revision('people', 'settings');
  let revision = currentRevision();
  const writeIfCurrent = (work: () => void) =>
    db.write([], () => {
      if (currentRevision() !== revision) return false;
      work();
      revision = currentRevision();
      return true;
    });

  const keptPeople = new Set(db.values<number>('SELECT id FROM people WHERE tag_id OR hidden'));
  const { looks, loose } = await group({ faces: await allFaces(context), keptPeople, signal });
  const moves = [...looks, { id: NO_LOOK, personId: null, faces: loose }].flatMap((look) =>
    look.faces
      .filter((face) => face.personId !== look.personId || face.look !== look.id)
      .map((face) => ({ face, look })),
  );
  // In the table's order, which writes a tenth of the pages. Looks that merge go first, so that none is left in halves.
  moves.sort((a, b) => Number(!a.face.look) - Number(!b.face.look) || a.face.id - b.face.id);

  function move({ face, look }: (typeof moves)[number]): void {
    if (look.id !== NO_LOOK) look.personId ??= addPerson(db);
    const sql = 'UPDATE faces SET person_id = ?, look = ? WHERE photo_id = ? AND id = ?';
    db.run(sql, look.personId, look.id, photoIdOf(face.id), face.id);
  }

  for (const batch of batchesOf(moves, FACES_A_TRANSACTION)) {
    const isWritten = writeIfCurrent(() => {
      for (const each of batch) move(each);
      db.bump('people');
    });
    if (!isWritten) return;
    await nextTurn();
    signal.throwIfAborted();
  }
  writeIfCurrent(() => {
    if (tagGroupedPhotos(db) > 0) db.bump('marks');
    derivedFacesOf(context).advance({ grouped: db.revision('people') });
  });
}
