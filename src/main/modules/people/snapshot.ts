// All faces with their vectors, for grouping and searching. They stay in memory only until the next full collection.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { TesseraError } from '../../../shared/errors.ts';
import type { EngineContext } from '../context.ts';
import { VECTOR_BYTES } from './algorithm/descriptor.ts';
import type { GroupedFace } from './algorithm/looks.ts';
import { derivedFacesOf, JOIN_VECTOR } from './derivedFaces.ts';
import { IDS_A_PHOTO } from './faces.ts';

type Row = [
  id: number,
  personId: number | null,
  look: number | null,
  isClear: number,
  isDecided: number,
  rejected: number[] | null,
  hasVector: number,
];

const FACES_A_TURN = 2500;
const NOBODY: readonly number[] = [];

/** One buffer for many vectors, since making one for each takes longer than reading them. */
const SLICE = `SELECT
    json_group_array(json_array(id, person_id, look, quality >= 1, decided_by IS NOT NULL, json(nullif(rejected, '[]')), vector IS NOT NULL)) AS rows,
    CAST(coalesce(group_concat(vector, ''), '') AS BLOB) AS vectors
  FROM (SELECT faces.id, person_id, look, quality, decided_by, rejected, vector FROM current_faces AS faces ${JOIN_VECTOR}
    WHERE photo_id >= @after / ${IDS_A_PHOTO} AND faces.id > @after AND NOT untagged ORDER BY photo_id, faces.id LIMIT ${FACES_A_TURN})`;

async function load({ db }: EngineContext): Promise<GroupedFace[]> {
  const faces: GroupedFace[] = [];
  for (;;) {
    const [slice] = db.all<{ rows: string; vectors: Buffer }>(SLICE, { after: BigInt(faces.at(-1)?.id ?? 0) });
    const rows: Row[] = JSON.parse(slice.rows);
    let start = slice.vectors.byteOffset;
    for (const [id, personId, look, isClear, isDecided, rejected, hasVector] of rows) {
      const vector = hasVector ? new Uint8Array(slice.vectors.buffer, start, VECTOR_BYTES) : undefined;
      start += hasVector * VECTOR_BYTES;
      faces.push({
        id,
        personId,
        look,
        isClear: !!isClear,
        isDecided: !!isDecided,
        rejected: rejected ?? NOBODY,
        vector,
      });
    }
    if (rows.length < FACES_A_TURN) return faces;
    await nextTurn();
    if (!db.connection.open) throw new TesseraError('engine-stopped', 'Tessera is closing.');
  }
}

function snapshots(context: EngineContext): () => Promise<readonly GroupedFace[]> {
  derivedFacesOf(context);
  let last: { revision: number; faces: WeakRef<GroupedFace[]> } | undefined;
  return async () => {
    const revision = context.db.revision('people', 'marks');
    const faces = (last?.revision === revision && last.faces.deref()) || (await load(context));
    last = { revision, faces: new WeakRef(faces) };
    return faces;
  };
}

/** In the order of their ids. A face whose person's tag was taken off its photo is left out. */
export const allFaces = (context: EngineContext) => context.shared(snapshots)();
