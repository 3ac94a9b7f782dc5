// Trimming moves a key along four directions that the key itself predicts. What is left beside them tells a trimmed
// copy from a picture that is as near by chance.

import { INSTABILITY, KEY_LENGTH, TERMS } from '../../../compute/fingerprint/key.ts';
import { Workspace } from '../../../compute/fingerprint/workspace.ts';
import type { Summaries } from './summaries.ts';

/**
 * How a shift and a stretch along one axis change each of the four terms along it: by these multiples of two terms,
 * which have the other parity for a shift and its own for a stretch. They are a least-squares fit to trimmed photos.
 */
const MOVES = [
  { changesParity: 1, factors: [-2.1, -1, -0.9, -2.8, -0.4, -3.1, 3.2, 6.2] },
  { changesParity: 0, factors: [-0.5, -0.8, -1.8, -1.6, 1, 0.6, 3.3, 1.9] },
];

/** Each map's first term is always zero. */
const WEIGHTS = INSTABILITY.map((instability, term) => (term % TERMS ** 2 === 0 ? 0 : 1 / instability));

/** A tangent's term is made of the key's terms at `sources[term]` and `gap` further on. */
const TANGENTS = MOVES.flatMap(({ changesParity, factors }) =>
  [1, TERMS].map((step) => {
    const along = (term: number) => Math.floor(term / step) % TERMS;
    const factorsOf = (source: number) => WEIGHTS.map((weight, term) => weight * factors[2 * along(term) + source]);
    return {
      sources: Int32Array.from(WEIGHTS, (_, term) => term + step * (((along(term) + changesParity) % 2) - along(term))),
      gap: 2 * step,
      ofFirst: factorsOf(0),
      ofSecond: factorsOf(1),
    };
  }),
);

export class TangentDistance {
  readonly #summaries: Summaries;
  readonly #workspace = new Workspace(Math.sqrt(KEY_LENGTH));
  readonly #everywhere = this.#workspace.layer(() => 1);
  readonly #rest = this.#workspace.layer();
  readonly #tangents = TANGENTS.map(() => this.#workspace.layer());
  readonly #values = [this.#rest, ...this.#tangents].map((layer) => this.#workspace.values(layer));
  readonly #middle = new Float32Array(KEY_LENGTH);

  constructor(summaries: Summaries) {
    this.#summaries = summaries;
  }

  /** One minus the correlation of two photos' weighted keys, after the trimming that brings them nearest. */
  between(first: number, second: number, orientation: number): number {
    const [middle, rest] = [this.#middle, this.#values[0]];
    this.#summaries.copyKey(first, orientation, middle);
    this.#summaries.copyKey(second, 0, rest);
    let energy = 0;
    for (let term = 0; term < KEY_LENGTH; term++) {
      energy += (middle[term] ** 2 + rest[term] ** 2) * WEIGHTS[term] ** 2;
      const change = rest[term] - middle[term];
      middle[term] += change / 2;
      rest[term] = change * WEIGHTS[term];
    }
    for (let index = 0; index < TANGENTS.length; index++) {
      const [{ sources, gap, ofFirst, ofSecond }, tangent] = [TANGENTS[index], this.#values[index + 1]];
      for (let term = 0; term < KEY_LENGTH; term++)
        tangent[term] = ofFirst[term] * middle[sources[term]] + ofSecond[term] * middle[sources[term] + gap];
    }
    this.#workspace.leastSquares(this.#rest, this.#tangents, this.#everywhere);
    return this.#workspace.dot(this.#rest, this.#rest) / energy;
  }
}
