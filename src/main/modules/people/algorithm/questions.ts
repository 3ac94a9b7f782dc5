// Chooses the faces about which to ask "is this the same person?".
import { SETTINGS } from './grouping.ts';
import { cosineTo, type GroupedFace, isTeacher, looksOf, meanOfLook } from './looks.ts';

/** Less alike than this, two faces are hardly ever one person. */
const MIN_SIMILARITY = 0.3;
/** A face that joined with this much to spare needs no confirming. */
const SURE_MARGIN = 0.1;

/** The likeliest first. `closed` are the people who are not asked about: the named and the hidden. */
export function doubtfulFaces(faces: readonly GroupedFace[], personId: number, closed: ReadonlySet<number>): number[] {
  const own = faces.filter((face) => face.personId === personId);
  const means = looksOf(own)
    .filter((look) => look.faces.some(isTeacher))
    .map(meanOfLook);
  const similarityOf = ({ vector }: GroupedFace) =>
    vector ? means.reduce((most, mean) => Math.max(most, cosineTo(mean, vector)), 0) : 0;

  const refused = new Set([...closed, ...own.flatMap(({ rejected }) => rejected)]);
  for (const face of faces) if (face.personId && face.rejected.includes(personId)) refused.add(face.personId);
  /** By person, or by face for one that has none. */
  const doubts = new Map<number, { id: number; similarity: number }>();
  for (const face of faces) {
    const isOwn = face.personId === personId;
    if (isOwn ? face.isDecided : face.rejected.includes(personId) || refused.has(face.personId ?? 0)) continue;
    const similarity = similarityOf(face);
    if (isOwn ? similarity > SETTINGS.minSimilarity + SURE_MARGIN : similarity < MIN_SIMILARITY) continue;
    const key = isOwn || !face.personId ? -face.id : face.personId;
    if (similarity > (doubts.get(key)?.similarity ?? -1)) doubts.set(key, { id: face.id, similarity });
  }
  return [...doubts.values()].sort((a, b) => b.similarity - a.similarity).map(({ id }) => id);
}
