// Keeps a store in step with a table of descriptors, a few milliseconds at a time.

import type { DescriptorSink } from '../compute/store.ts';
import type { DescriptorTable, Position } from '../library/descriptors.ts';

/** Few enough that thumbnails are still served while a large store loads. */
const ROWS_A_SLICE = 2000;
const OWNERS_A_SLICE = 8000;
const NONE = -1;

/** Divides all hashes into about equal ranges. */
function hashRanges(count: number): [from: string, before: string][] {
  const bound = (part: number) =>
    Math.floor((part * 0x10000) / count)
      .toString(16)
      .padStart(4, '0');
  return Array.from({ length: count }, (_, part) => [
    part === 0 ? '' : bound(part),
    part === count - 1 ? '~' : bound(part + 1),
  ]);
}

/** Which photos show each descriptor. Copies share one, so each has a chain of owners. */
class Owners {
  readonly #first: Int32Array;
  readonly #next: number[] = [];
  readonly #photoIds: number[] = [];

  constructor(lastSequence: number) {
    this.#first = new Int32Array(lastSequence + 1).fill(NONE);
  }

  add(photoIds: number[], sequences: number[]): void {
    for (let row = 0; row < photoIds.length; row++) {
      if (sequences[row] >= this.#first.length) continue;
      this.#next.push(this.#first[sequences[row]]);
      this.#first[sequences[row]] = this.#photoIds.push(photoIds[row]) - 1;
    }
  }

  give(sink: DescriptorSink, sequence: number, bytes: Uint8Array): void {
    for (let owner = this.#first[sequence]; owner !== NONE; owner = this.#next[owner])
      sink.set(this.#photoIds[owner], bytes);
  }
}

/** The steps that fill an empty sink with the descriptors up to `last`. What changes meanwhile must follow them. */
function loadingSteps(table: DescriptorTable, sink: DescriptorSink, last: number): (() => void)[] {
  const owners = new Owners(last);
  return [
    ...hashRanges(Math.ceil(last / OWNERS_A_SLICE)).map((range) => () => owners.add(...table.owners(...range))),
    ...Array.from({ length: Math.ceil(last / ROWS_A_SLICE) }, (_, slice) => () => {
      const after = slice * ROWS_A_SLICE;
      table.eachStored(after, Math.min(last, after + ROWS_A_SLICE), (sequence, bytes) =>
        owners.give(sink, sequence, bytes),
      );
    }),
  ];
}

/** Returns a function that gives the sink one slice of what it lacks, and says whether it is then up to date. */
export function follower(tableNow: () => DescriptorTable, sink: DescriptorSink): () => boolean {
  let seen: Position | undefined;
  let loading: (() => void)[] = [];

  return () => {
    const table = tableNow();
    if (!seen) {
      seen = table.position();
      loading = loadingSteps(table, sink, seen.descriptors);
    }
    if (loading.length > 0) {
      loading[0]();
      loading.shift();
      return false;
    }

    const now = table.position();
    const photos = Math.min(now.photos, seen.photos + ROWS_A_SLICE);
    const descriptors = Math.min(now.descriptors, seen.descriptors + ROWS_A_SLICE);
    if (photos > seen.photos) {
      for (const [id, bytes] of table.changedPhotos(seen.photos, photos)) {
        if (bytes) sink.set(id, bytes);
        else sink.delete(id);
      }
    }
    if (descriptors > seen.descriptors)
      table.eachDescribed(seen.descriptors, descriptors, (id, bytes) => sink.set(id, bytes));
    seen = { photos, descriptors };
    return photos === now.photos && descriptors === now.descriptors;
  };
}
