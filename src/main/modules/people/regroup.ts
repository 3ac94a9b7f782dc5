// Runs grouping on the library's faces, and writes down what it finds.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { EACH } from '../../library/db.ts';
import type { EngineContext } from '../context.ts';
import { group } from './algorithm/grouping.ts';
import { type GroupedFace, NO_LOOK } from './algorithm/looks.ts';
import { derivedFacesOf } from './derivedFaces.ts';
import { addPerson, tagGroupedPhotos } from './people.ts';
import { allFaces } from './snapshot.ts';

const FACES_A_TRANSACTION = 2000;

/** Returns false if the user or another process changed faces meanwhile. What it had not written then waits. */
export async function regroup(context: EngineContext, signal: AbortSignal): Promise<boolean> {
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

  function assign(faces: GroupedFace[], personId: number | null, look: number): number {
    const ids = faces.flatMap((face) => (face.personId === personId && face.look === look ? [] : face.id));
    return db.run(`UPDATE faces SET person_id = ?, look = ? WHERE id IN ${EACH}`, personId, look, JSON.stringify(ids));
  }

  const keptPeople = new Set(db.values<number>('SELECT id FROM people WHERE tag_id OR hidden'));
  const { looks, loose } = await group({ faces: await allFaces(context), keptPeople, signal });
  while (looks.length > 0) {
    const isWritten = writeIfCurrent(() => {
      let [seen, moved] = [0, 0];
      for (let look = looks.pop(); look; look = seen < FACES_A_TRANSACTION ? looks.pop() : undefined) {
        seen += look.faces.length;
        moved += assign(look.faces, look.personId ?? addPerson(db), look.id);
      }
      if (moved > 0) db.bump('people');
    });
    if (!isWritten) return false;
    await nextTurn();
    signal.throwIfAborted();
  }
  return writeIfCurrent(() => {
    if (assign(loose, null, NO_LOOK) > 0) db.bump('people');
    if (tagGroupedPhotos(db) > 0) db.bump('marks');
    derivedFacesOf(context).advance({ grouped: db.revision('people') });
  });
}
