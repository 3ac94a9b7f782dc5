// A look is a set of faces that are alike. A person has one or more, as child and adult.
import { VECTOR_ZERO } from '../../../compute/embedding/vector.ts';
import { FACE_SCALE, VECTOR_BYTES } from './descriptor.ts';

/** What grouping knows of a face. */
export interface GroupedFace {
  id: number;
  personId: number | null;
  /** Null until it has been grouped, and `NO_LOOK` if that found it nobody. */
  look: number | null;
  isClear: boolean;
  /** The user or a file said who it is. */
  isDecided: boolean;
  /** The people that it is not. */
  rejected: readonly number[];
  /** Absent for a face that the model could not make out. */
  vector: Uint8Array | undefined;
}

export const NO_LOOK = 0;

export interface Look {
  id: number;
  personId: number | null;
  faces: GroupedFace[];
}

export const isTeacher = (face: GroupedFace) => face.isClear && face.vector !== undefined;

/** A look with a decided face belongs to its person for good. Grouping may still join any other to another. */
export const isAnchored = (look: Look) => look.faces.some((face) => face.isDecided);

/** The dot product of two means is the average cosine between their faces. */
export function meanOf(faces: readonly Pick<GroupedFace, 'vector'>[]): Float32Array {
  const mean = new Float32Array(VECTOR_BYTES);
  for (const { vector } of faces) {
    if (vector) for (let at = 0; at < VECTOR_BYTES; at++) mean[at] += vector[at] - VECTOR_ZERO;
  }
  const share = 1 / (FACE_SCALE * faces.length);
  for (let at = 0; at < VECTOR_BYTES; at++) mean[at] *= share;
  return mean;
}

/** Unclear faces do not shape their look. */
export const meanOfLook = (look: Look) => meanOf(look.faces.filter(isTeacher));

export function cosineTo(mean: Float32Array, vector: Uint8Array): number {
  let sum = 0;
  for (let at = 0; at < VECTOR_BYTES; at++) sum += mean[at] * (vector[at] - VECTOR_ZERO);
  return sum / FACE_SCALE;
}

/** Of the faces that have been grouped. Undo can leave one look's id with two people, who then have a look each. */
export function looksOf(faces: readonly GroupedFace[]): Look[] {
  const looks: Look[] = [];
  const byId = new Map<number, Look[]>();
  for (const face of faces) {
    if (!face.look) continue;
    const sharing = byId.get(face.look);
    const known = sharing?.find(({ personId }) => personId === face.personId);
    if (known) {
      known.faces.push(face);
      continue;
    }
    const look = { id: face.look, personId: face.personId, faces: [face] };
    looks.push(look);
    byId.set(face.look, [...(sharing ?? []), look]);
  }
  return looks;
}
