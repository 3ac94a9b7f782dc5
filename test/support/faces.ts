// Faces for tests that need no model: made-up descriptors, stored as the describer would store them.
import { join } from 'node:path';
import { encodeVector, toUnitLength } from '../../src/main/compute/embedding/vector.ts';
import { DescriptorTable } from '../../src/main/library/descriptors.ts';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { openDatabase } from '../../src/main/library/open.ts';
import { CATALOGUE, installedFolder } from '../../src/main/models/catalogue.ts';
import { encodeFaces, FACE_SCALE, FACES, VECTOR_BYTES } from '../../src/main/modules/people/algorithm/descriptor.ts';
import { facesDescriber } from '../../src/main/modules/people/describer.ts';
import type { Rect } from '../../src/shared/contract/query.ts';
import { seededRandom } from '../../src/shared/random.ts';
import { writeFile } from './pictures.ts';

export interface PlantedFace {
  /** Faces with the same number are alike. */
  who: number;
  /** Its cosine with that person's typical face. At 0.9 it joins them, and at 0.42 Tessera asks. */
  likeness?: number;
  /** By default, a photo's faces stand in a row. */
  rect?: Rect;
  tiny?: boolean;
}

function direction(seed: number) {
  const random = seededRandom(seed);
  return toUnitLength(new Float32Array(VECTOR_BYTES).map(() => random() - 0.5));
}

/** Typical faces are rows of a Hadamard matrix, so no two people are at all alike. The noise lies in the other half. */
export function faceVector({ who, likeness = 0.9 }: PlantedFace, seed: number) {
  const noise = toUnitLength(direction(seed).fill(0, 0, 64));
  const typical = (at: number) => (at >= 64 ? 0 : (-1) ** [...(at & who).toString(2)].filter(Number).length / 8);
  const vector = noise.map((value, at) => Math.sqrt(1 - likeness ** 2) * value + likeness * typical(at));
  return encodeVector(vector, FACE_SCALE);
}

/** Makes the model count as installed. Its files are empty, so it is damaged if anything is left for it to do. */
export function pretendFacesModel(libraryFolder: string) {
  for (const file of CATALOGUE.faces.prepared)
    writeFile(join(installedFolder(libraryPathsIn(libraryFolder).models, 'faces'), file), '');
}

/**
 * Gives indexed photos these faces, by file name, with `who` up to 63. `a.mp4@2` is a video's second moment. Other
 * pictures that have no descriptor get no face.
 */
export function plantFaces(libraryFolder: string, facesByName: Record<string, PlantedFace[]>) {
  const db = openDatabase(libraryPathsIn(libraryFolder));
  const table = new DescriptorTable(db, FACES, facesDescriber.version);
  db.write(['descriptors'], () => {
    const photos = db.all<{ name: string; key: string }>(`SELECT name, picture_key AS key FROM visible_photos UNION ALL
       SELECT name || '@' || row_number() OVER (PARTITION BY video_id ORDER BY seconds), moments.picture_key
       FROM moments JOIN photos ON photos.id = video_id`);
    for (const { name, key } of photos) {
      if (!facesByName[name] && table.get(key)) continue;
      const seed = [...name].reduce((hash, letter) => (31 * hash + letter.charCodeAt(0)) % 1e9, 0);
      const faces = (facesByName[name] ?? []).map((face, at) => ({
        rect: face.rect ?? ([0.125 + at / 4, 0.25, 0.125, 0.25] as Rect),
        ...{ score: 0.9, pixels: face.tiny ? 20 : 100, turn: 0, sharpness: 1 },
        vector: faceVector(face, seed + 7919 * at),
      }));
      table.put(key, encodeFaces(faces));
    }
  });
  db.connection.close();
  pretendFacesModel(libraryFolder);
}
