// Whether the photos of a tag have anything in common that a picture shows.

import { spreadOver } from '../../../../shared/spread.ts';
import { sumOf } from '../../../compute/groups.ts';
import { pairDistances } from '../../../compute/vectors/pairs.ts';
import type { Probe } from '../../../compute/vectors/probe.ts';
import type { VectorStore } from '../../../compute/vectors/store.ts';

const MAX_MEMBERS = 96;
/** Photos picked at random reach 0.5, and those of one subject nearly 1. */
const MIN_AREA = 0.72;
/** Fewer photos than this reach that area by chance too often, and must do better. */
const FEW = 12;
/** The members' mean distance from each other, in shares of that from other photos. Photos picked at random have 1. */
const MAX_SPREAD = 0.85;

/**
 * Leaves each member out in turn, and asks whether it lies nearer to the rest than the library's other photos do: the
 * area under the ROC curve of a nearest-neighbour classifier. `probe` must not be weighted by the members, and only the
 * photos that pass `isUsable` are compared.
 */
export function haveSomethingInCommon(
  store: VectorStore,
  probe: Probe,
  photos: readonly number[],
  isUsable: (id: number) => boolean,
): boolean {
  const members = spreadOver(photos, MAX_MEMBERS);
  const all = new Set(photos);
  const others = store.sample.filter((id) => !all.has(id) && isUsable(id));
  // Two unlike photos may be the start of two kinds.
  if (members.length < 3 || others.length === 0) return true;

  const rows = pairDistances([{ ...probe, store, members: [...members, ...others] }], members.length);
  // Where much of the library shows the subject untagged, those photos are as near as the members, and the area is small.
  const within = sumOf(rows.map((row) => sumOf(row.subarray(0, members.length)))) / (members.length - 1);
  const beyond = sumOf(rows.map((row) => sumOf(row.subarray(members.length)))) / others.length;
  if (within < MAX_SPREAD * beyond) return true;

  const nearest = rows[0].map((_, column) =>
    rows.reduce((least, row, member) => (member === column ? least : Math.min(least, row[column])), Infinity),
  );
  let wins = 0;
  for (const own of nearest.subarray(0, members.length))
    for (const other of nearest.subarray(members.length)) wins += Number(own < other);
  return wins / members.length / others.length >= MIN_AREA + 0.01 * Math.max(0, FEW - members.length);
}
