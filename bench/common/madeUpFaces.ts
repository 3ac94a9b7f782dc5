import { encodeVector } from '../../src/main/compute/embedding/vector.ts';
import { FACE_SCALE, VECTOR_BYTES } from '../../src/main/modules/people/algorithm/descriptor.ts';
import type { Rect } from '../../src/shared/contract/query.ts';
import { seededRandom } from '../../src/shared/random.ts';
import { clusteredVectors } from './clusteredVectors.ts';

export const FACES_A_PHOTO = 2;
/** The average cosine between two faces of one person in Labeled Faces in the Wild. */
const LIKENESS = 0.65;

/** Two faces in ten are strangers', and one is unclear. Of the others, a few people have most. */
export function madeUpFaces(count: number, seed: number) {
  const random = seededRandom(seed);
  const labels = Array.from({ length: count }, (_, at) => (at % 5 ? Math.floor((count / 50) ** random()) : -1 - at));
  const faces = clusteredVectors(labels, VECTOR_BYTES, LIKENESS, seed + 1).map((vector, at) => ({
    rect: [(at % FACES_A_PHOTO) / FACES_A_PHOTO, 0, 0.25, 0.25] as Rect,
    ...{ score: 0.9, pixels: at % 10 === 1 ? 20 : 100, turn: 0, sharpness: 1 },
    vector: encodeVector(vector, FACE_SCALE),
  }));
  return { labels, faces };
}
