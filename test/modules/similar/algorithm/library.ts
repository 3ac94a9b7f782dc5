// A library of rows written out by hand, with no pictures behind them.
import { mapGroups } from '../../../../src/main/compute/groups.ts';
import { VectorStore } from '../../../../src/main/compute/vectors/store.ts';
import { qualityWeights } from '../../../../src/main/modules/similar/algorithm/ranking/qualityWeights.ts';
import type { Ranker } from '../../../../src/main/modules/similar/algorithm/ranking/space.ts';

/** Row `n` is photo `n + 1`. Each feature has one quality. */
export function libraryOf(rows: number[][], qualities) {
  const blocks = [{ qualities: qualities.map((quality) => [quality]), importance: 1, whiteningExponent: 1 }];
  const schema = { kind: 'rows', bytesPerValue: 1, power: 1, blocks } as const;
  const store = new VectorStore({ length: qualities.length, bytesPerValue: 1 });
  for (const [index, row] of rows.entries()) store.set(index + 1, Uint8Array.from(row));
  const scope = { allowed: new Uint8Array(rows.length + 1).fill(1), count: rows.length };
  return {
    /** An example is a row, or a photo's id. */
    rank(ranker: Ranker, { positive, negative = [], neutral = [], off = [], count = rows.length }: any) {
      const examples = mapGroups<any, Uint8Array>({ positive, negative, neutral }, (example) =>
        Uint8Array.from(typeof example === 'number' ? rows[example - 1] : example),
      );
      const excluded = new Set([...positive, ...negative, ...neutral].filter((example) => typeof example === 'number'));
      const ranking = ranker({ spaces: [{ schema, store, share: 1, examples }], off, scope, count, excluded });
      const weights = qualityWeights([{ schema, share: 1, weights: ranking.spaceWeights[0] }], off);
      return {
        ...ranking,
        ids: ranking.nearest.map(({ id }) => id),
        weights: Object.fromEntries(weights.map(({ quality, weight }) => [quality, weight])),
      };
    },
  };
}
