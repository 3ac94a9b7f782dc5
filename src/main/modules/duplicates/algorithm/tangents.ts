// Trimming moves a key along four directions that the key itself predicts. What is left beside them tells a trimmed
// copy from a picture that is as near by chance.

import { INSTABILITY, KEY_LENGTH, TERMS } from '../../../compute/fingerprint/key.ts';

/**
 * How a shift and a stretch along one axis change each of the four terms along it: by these multiples of two terms,
 * which have the other parity for a shift and its own for a stretch. They are a least-squares fit to trimmed photos.
 */
const MOVES = [
  { changesParity: 1, factors: [-2.1, -1, -0.9, -2.8, -0.4, -3.1, 3.2, 6.2] },
  { changesParity: 0, factors: [-0.5, -0.8, -1.8, -1.6, 1, 0.6, 3.3, 1.9] },
];

/** Towards the stabler terms. Each map's first term is always zero. */
export const WEIGHTS = INSTABILITY.map((instability, term) => (term % TERMS ** 2 === 0 ? 0 : 1 / instability));

/** For each tangent, the first of the two terms that make each of its own, and then the second. */
const PARTS = MOVES.flatMap(({ changesParity, factors }) =>
  [1, TERMS].flatMap((step) =>
    [0, 1].flatMap((part) =>
      Array.from({ length: KEY_LENGTH }, (_, term) => {
        const along = Math.floor(term / step) % TERMS;
        const source = term + step * (((along + changesParity) % 2) + 2 * part - along);
        // The tangents are taken half way between two keys, from their sum.
        return { source, factor: (WEIGHTS[term] * factors[2 * along + part]) / 2 };
      }),
    ),
  ),
);

export const TANGENT_SOURCES = Uint8Array.from(PARTS, ({ source }) => source);
export const TANGENT_FACTORS = Float32Array.from(PARTS, ({ factor }) => factor);
