import { toUnitLength } from '../../src/main/compute/embedding/vector.ts';
import { seededRandom } from '../../src/shared/random.ts';

/** Unit vectors round a random centre for each class. Two of a class have about this `cosine`. */
export function clusteredVectors(classes: readonly number[], length: number, cosine: number, seed = 1): Float32Array[] {
  const random = seededRandom(seed);
  const direction = () => toUnitLength(new Float32Array(length).map(() => random() - 0.5));
  const centres = new Map([...new Set(classes)].map((label) => [label, direction()]));
  const [shared, own] = [Math.sqrt(cosine), Math.sqrt(1 - cosine)];
  return classes.map((label) => {
    const centre = centres.get(label) as Float32Array;
    return toUnitLength(direction().map((noise, index) => shared * centre[index] + own * noise));
  });
}
