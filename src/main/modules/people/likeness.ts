// A face as an example in a tray: photos are near as far as they show its person.
import type { Rect, Source } from '../../../shared/contract/query.ts';
import { TesseraError } from '../../../shared/errors.ts';
import type { Likeness } from '../../compute/likeness.ts';
import { Nearest, type Neighbour } from '../../compute/nearest.ts';
import type { Scope } from '../../compute/scope.ts';
import type { Db } from '../../library/db.ts';
import { coverage } from '../../media/faceRegions.ts';
import { isInstalled, notInstalled } from '../../models/catalogue.ts';
import type { EngineContext } from '../context.ts';
import { SETTINGS } from './algorithm/grouping.ts';
import { cosineTo, meanOf } from './algorithm/looks.ts';
import { filesOf } from './facePictures.ts';
import { facesOf, frameOf, photoIdOf, rectIn } from './faces.ts';
import { facesWithIds } from './listing.ts';
import { allFaces } from './snapshot.ts';

/** The person's own faces lie at the first distance, any that may be them up to the second, and the rest at the third. */
const [SAME_PERSON, MAYBE, NOBODY] = [0, 0.3, 1];

function distanceAt(cosine: number): number {
  const { minSimilarity } = SETTINGS;
  // Resembling someone a little says nothing.
  return cosine > minSimilarity ? (MAYBE * (1 - cosine)) / (1 - minSimilarity) : NOBODY;
}

function photoAndTimeOf(db: Db, source: Source): { photoId: number; seconds: number | null } | undefined {
  if ('photoId' in source) return { photoId: source.photoId, seconds: null };
  return db.get('SELECT video_id AS photoId, seconds FROM moments WHERE picture_key = ?', source.outsideId);
}

function storedFaceAt({ db }: EngineContext, source: Source, rect: Rect): number | undefined {
  const { photoId, seconds } = photoAndTimeOf(db, source) ?? {};
  const frame = photoId && frameOf(db, photoId);
  if (!frame) return undefined;
  return facesOf(db, photoId)
    .filter((face) => face.seconds === seconds)
    .map((face) => ({ id: face.id, share: coverage(rect, rectIn(frame, face) ?? face.rect) }))
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share)[0]?.id;
}

async function findVector(context: EngineContext, source: Source, rect: Rect): Promise<Uint8Array> {
  const modelsFolder = context.libraryPaths.models;
  if (!isInstalled(modelsFolder, 'faces')) throw notInstalled('faces');
  const { key, name } = context.pictures.resolve(source);
  const found = await context.workers.run('findFaceAt', { ...filesOf(context, key), modelsFolder, rect });
  if (!found) throw new TesseraError('invalid-input', `No face can be made out in that part of ${name}.`);
  return found.vector;
}

export async function faceLikeness(
  context: EngineContext,
  source: Source,
  rect: Rect,
  scope: Scope,
): Promise<Likeness> {
  const faces = await allFaces(context);
  const exampleId = storedFaceAt(context, source, rect);
  const example = faces.find(({ id }) => id === exampleId);
  const personId = example?.personId ?? 0;
  const query = meanOf([
    { vector: example?.vector ?? (personId ? undefined : await findVector(context, source, rect)) },
  ]);

  const momentOf = new Map(
    context.db.tuples<[faceId: number, momentId: number]>(
      'SELECT faces.id, moments.id FROM moments CROSS JOIN faces ON photo_id = video_id AND faces.seconds = moments.seconds',
    ),
  );
  const best = new Map<number, { faceId: number; distance: number }>();
  for (const face of faces) {
    const cosine = face.vector ? cosineTo(query, face.vector) : 0;
    const isOther = personId && (face.rejected.includes(personId) || (face.isDecided && face.personId !== null));
    const distance = face.personId === personId ? SAME_PERSON : distanceAt(isOther ? 0 : cosine);
    const id = momentOf.get(face.id) ?? photoIdOf(face.id);
    if (distance < (best.get(id)?.distance ?? NOBODY)) best.set(id, { faceId: face.id, distance });
  }

  function measure(ids: readonly number[]): Neighbour[] {
    const faceIds = ids.flatMap((id) => best.get(id)?.faceId ?? []);
    const rects = new Map(facesWithIds(context.db, faceIds).map(({ id, rect }) => [id, rect]));
    return ids.map((id) => {
      const { faceId, distance } = best.get(id) ?? { faceId: 0, distance: NOBODY };
      return { id, distance, rect: rects.get(faceId) };
    });
  }

  return {
    features: 'learned',
    notes: [],
    typical: NOBODY,
    divider: () => MAYBE,
    measure,
    nearest(count) {
      const nearest = new Nearest(count);
      for (const [id, { distance }] of best) if (scope.allowed[id]) nearest.offer(id, distance);
      return measure(nearest.sorted().map(({ id }) => id));
    },
  };
}
