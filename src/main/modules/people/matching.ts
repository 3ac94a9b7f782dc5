// Brings a photo's rows of faces in line with what the detector has found in it. A face keeps its id and its person.
import type { Rect } from '../../../shared/contract/query.ts';
import { getMoments } from '../../library/moments.ts';
import { noteSidecarStale } from '../../library/sidecarStates.ts';
import { coverage, covers, isSameFace, pairUp } from '../../media/faceRegions.ts';
import type { EngineContext } from '../context.ts';
import { decodeFaces, FACES, type FoundFace, qualityOf } from './algorithm/descriptor.ts';
import { cosineTo, meanOf } from './algorithm/looks.ts';
import { derivedFacesOf } from './derivedFaces.ts';
import { addFace, facesOf, frameOf, isKept, rectIn, type StoredFace } from './faces.ts';
import { type Frame, isSameFile } from './geometry.ts';
import { importRegions } from './importRegions.ts';
import { outdatedRegions } from './knownRegions.ts';

/** One face in two versions of a photo is nearly always above the first, and never below the second. */
const [SAME_FACE, OTHER_FACE] = [0.7, 0.25];
/** Stored numbers come back with 15 digits. */
const TOLERANCE = 1e-9;

interface Picture extends Frame {
  photoId: number;
  seconds: number | null;
}

interface Candidate {
  face: StoredFace;
  /** Where it should lie in the new picture. */
  rect: Rect | undefined;
  /** It comes from another version of the photo. */
  isCarried: boolean;
  /** Set if it was found there. */
  formerVector: Float32Array | undefined;
}

/** What was decided goes first, and among that what the user said of this very picture. */
function scoreOf({ face, rect, isCarried, formerVector }: Candidate, found: FoundFace): number {
  const cosine = formerVector ? cosineTo(formerVector, found.vector) : OTHER_FACE;
  if (cosine < OTHER_FACE) return 0;
  const score = cosine >= SAME_FACE ? 1 + cosine : rect ? coverage(rect, found.rect) : 0;
  const rank = face.decidedBy === 'user' && !isCarried ? 2 : Number(isKept(face));
  return score > 0 ? score + 3 * rank : 0;
}

function move({ db }: EngineContext, face: StoredFace, to: Frame, rect: Rect, quality: number): boolean {
  const before = [...face.rect, face.quality];
  const isSame = [...rect, quality].every((value, at) => Math.abs(value - before[at]) < TOLERANCE);
  if (isSame && face.pictureKey === to.pictureKey) return false;
  db.run(
    `UPDATE faces SET (picture_key, orientation, aspect, x, y, width, height, quality) = (?, ?, ?, ?, ?, ?, ?, ?),
       look = iif(?, NULL, look) WHERE id = ?`,
    ...[to.pictureKey, to.orientation, to.aspect, ...rect, quality],
    ...[Number(face.quality < 1 && quality >= 1), face.id],
  );
  return true;
}

function deleteFace(context: EngineContext, { id, pictureKey }: StoredFace): number {
  derivedFacesOf(context).setVector(id, pictureKey, undefined);
  return context.db.run('DELETE FROM faces WHERE id = ?', id);
}

/** Returns how many things changed. */
function matchPicture(context: EngineContext, picture: Picture, faces: StoredFace[], found: FoundFace[]): number {
  const { db } = context;
  const vectors = derivedFacesOf(context);
  const candidates = faces.map((face): Candidate => {
    const isCarried = !isSameFile(face, picture);
    const vector = isCarried ? vectors.vectorOf(face) : undefined;
    return { face, rect: rectIn(picture, face), isCarried, formerVector: vector && meanOf([{ vector }]) };
  });
  const pairs = pairUp(found, candidates, (one, candidate) => scoreOf(candidate, one));
  let changes = 0;
  for (const one of found) {
    const [known, quality] = [pairs.get(one)?.face, qualityOf(one)];
    if (known) changes += Number(move(context, known, picture, one.rect, quality));
    const id = known?.id ?? addFace(db, { ...picture, rect: one.rect, quality });
    changes += Number(vectors.setVector(id, picture.pictureKey, one.vector) || !known);
  }

  const paired = new Set(pairs.values());
  const taken = [...pairs].flatMap(([{ rect }, { face }]) => (isKept(face) ? [rect] : []));
  // A crop may keep the picture's shape. It shows by a face that has moved, or by another in its place.
  const isReframed = [...pairs].some(([one, { rect }]) => rect && !covers(rect, one.rect));
  for (const { face, rect, isCarried } of candidates.filter((candidate) => !paired.has(candidate))) {
    const isAt = (other: Rect) => rect && isSameFace(rect, other);
    const hasLeft = isCarried && (isReframed || found.some((one) => isAt(one.rect)));
    if (isKept(face) && rect && !hasLeft && !taken.some(isAt)) {
      taken.push(rect);
      vectors.setVector(face.id, picture.pictureKey, vectors.vectorOf(face));
      changes += Number(move(context, face, picture, rect, face.quality));
    } else {
      changes += deleteFace(context, face);
    }
  }
  return changes;
}

/** Takes the id of a photo, a video or a moment. A picture that has not been described yet keeps the faces that it has. */
export function matchFaces(context: EngineContext, id: number): void {
  const { db, derived } = context;
  const photoId = getMoments(db, [id]).get(id)?.videoId ?? id;
  const frame = frameOf(db, photoId);
  if (!frame) {
    derivedFacesOf(context).deleteVectorsOf(photoId);
    return;
  }
  const moments = db.all<{ id: number; pictureKey: string; seconds: number }>(
    'SELECT id, picture_key AS pictureKey, seconds FROM moments WHERE video_id = ?',
    photoId,
  );
  const faces = Map.groupBy(facesOf(db, photoId), ({ seconds }) => seconds);
  const hasChangedPicture = faces.get(null)?.some(({ pictureKey }) => pictureKey !== frame.pictureKey);
  let changes = 0;
  for (const { id: own, pictureKey, seconds } of [{ ...frame, id: photoId, seconds: null }, ...moments]) {
    const descriptor = (id === photoId || id === own) && derived.table(FACES).get(pictureKey);
    if (descriptor) {
      const picture = { ...frame, photoId, pictureKey, seconds };
      changes += matchPicture(context, picture, faces.get(seconds) ?? [], decodeFaces(descriptor));
      if (seconds === null) changes += importRegions(db, photoId, frame, frame.regions);
    }
    faces.delete(seconds);
  }
  // These lay in moments that the video has lost by an edit.
  for (const face of [...faces.values()].flat()) if (!isKept(face)) changes += deleteFace(context, face);
  if (changes === 0) return;
  db.bump('people');
  if (hasChangedPicture && outdatedRegions(db, photoId, frame, frame.regions).length > 0) noteSidecarStale(db, photoId);
}
