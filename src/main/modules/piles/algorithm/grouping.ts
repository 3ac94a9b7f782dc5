// Makes and splits piles. Photos are rows here, each with a vector of length 1.
import { averageLinkage } from '../../../compute/clustering/averageLinkage.ts';
import { dot, toUnitLength } from '../../../compute/embedding/vector.ts';
import { meanOf } from '../../../compute/groups.ts';

/** It may return the same array each time, filled anew. */
export type VectorOf = (row: number) => Float32Array;

/** Cosine distances: the average between two pieces' photos, then between the directions of any two, and of a small one. */
const MAX_DISTANCES = {
  learned: { photos: 0.55, pieces: 0.35, smallPieces: 0.55 },
  classic: { photos: 0.35, pieces: 0.15, smallPieces: 0.3 },
};
/** The direction of fewer photos is blurred by their own particulars, so it lies further from their subject's. */
const MIN_LARGE_PIECE = 16;
const MIN_PILE = 3;
const SPLIT_ROUNDS = 8;
/** The halves of a large pile are found on about this many of its photos. */
const SPLIT_SAMPLE = 1000;

function sumOf(rows: readonly number[], vectorOf: VectorOf): Float32Array {
  const sum = new Float32Array(vectorOf(rows[0]).length);
  for (const row of rows) {
    const vector = vectorOf(row);
    for (let index = 0; index < sum.length; index++) sum[index] += vector[index];
  }
  return sum;
}

export const directionOf = (rows: readonly number[], vectorOf: VectorOf) => toUnitLength(sumOf(rows, vectorOf));

export function nearestFirst(rows: readonly number[], direction: Float32Array, vectorOf: VectorOf): number[] {
  return rows
    .map((row) => ({ row, cosine: dot(vectorOf(row), direction) }))
    .sort((a, b) => b.cosine - a.cosine)
    .map(({ row }) => row);
}

const typicalFirst = (rows: number[], vectorOf: VectorOf) => nearestFirst(rows, directionOf(rows, vectorOf), vectorOf);

/** The sum of its vectors is kept, so that joining pieces reads no photo again. */
interface Piece {
  rows: number[];
  sum: Float32Array;
}

async function joinByDirection(pieces: Piece[], maxDistance: number, apartFrom = Infinity): Promise<Piece[]> {
  const groups = await averageLinkage({
    count: pieces.length,
    vectorOf: (piece) => toUnitLength(pieces[piece].sum),
    sizeOf: (piece) => pieces[piece].rows.length,
    labelsOf: (piece) => (pieces[piece].rows.length >= apartFrom ? ['large'] : []),
    maxDistance,
  });
  return groups.map((group) => ({
    rows: group.flatMap((piece) => pieces[piece].rows),
    sum: sumOf(group, (piece) => pieces[piece].sum),
  }));
}

/**
 * Each pile has its most typical photo first. The photos of a varied subject are far apart on average, so linkage leaves
 * it in pieces. Those point the same way, and are joined by their directions.
 */
export async function makePiles(count: number, vectorOf: VectorOf, features: keyof typeof MAX_DISTANCES) {
  const limits = MAX_DISTANCES[features];
  const linked = await averageLinkage({ count, vectorOf, maxDistance: limits.photos });
  const pieces = linked.filter((rows) => rows.length > 1).map((rows) => ({ rows, sum: sumOf(rows, vectorOf) }));
  const joined = await joinByDirection(pieces, limits.pieces);
  const piles = await joinByDirection(joined, limits.smallPieces, MIN_LARGE_PIECE);
  return piles
    .filter(({ rows }) => rows.length >= MIN_PILE)
    .map(({ rows, sum }) => nearestFirst(rows, toUnitLength(sum), vectorOf));
}

/** Two-means, from the halves along the first principal component. Equal photos stay in one part. */
export function splitPile(rows: number[], vectorOf: VectorOf): number[][] {
  const sampled = rows.filter((_, index) => index % Math.ceil(rows.length / SPLIT_SAMPLE) === 0);
  const vectors = sampled.map((row) => vectorOf(row).slice());
  const centre = meanOf(vectors);
  const offsets = vectors.map((vector) => vector.map((value, index) => value - centre[index]));
  let axis: Float32Array = offsets.reduce((a, b) => (dot(b, b) > dot(a, a) ? b : a));
  for (let round = 0; round < SPLIT_ROUNDS; round++) {
    const next = new Float32Array(axis.length);
    for (const offset of offsets) {
      const along = dot(offset, axis);
      for (let index = 0; index < next.length; index++) next[index] += along * offset[index];
    }
    axis = toUnitLength(next);
  }

  let border = dot(centre, axis);
  const halves = (some: number[]) => [...Map.groupBy(some, (row) => dot(vectorOf(row), axis) > border).values()];
  for (let round = 0; round < SPLIT_ROUNDS; round++) {
    const [first, second] = halves(sampled).map((half) => directionOf(half, vectorOf));
    if (!second) break;
    axis = first.map((value, index) => value - second[index]);
    border = 0;
  }
  return halves(rows)
    .map((half) => typicalFirst(half, vectorOf))
    .sort((a, b) => b.length - a.length);
}
