export const NO_SLOT = -1;

function withRoomAt(values: Int32Array, index: number): Int32Array {
  if (index < values.length) return values;
  const larger = new Int32Array(2 * index + 1).fill(NO_SLOT);
  larger.set(values);
  return larger;
}

/** Gives each photo of a store a slot from 0 to `count - 1`, with no gaps, so that rows can lie in one flat array. */
export class Slots {
  count = 0;
  /** The id in each slot below `count`. The array is replaced as it grows. */
  ids: Int32Array = new Int32Array(0);
  #slotById: Int32Array = new Int32Array(0);
  #highestId = 0;

  slotOf(id: number): number {
    return id < this.#slotById.length ? this.#slotById[id] : NO_SLOT;
  }

  has(id: number): boolean {
    return this.slotOf(id) !== NO_SLOT;
  }

  /** The photo's slot: the one that it has, or a new one at the end. */
  add(id: number): number {
    if (this.has(id)) return this.#slotById[id];
    this.ids = withRoomAt(this.ids, this.count);
    this.#slotById = withRoomAt(this.#slotById, id);
    this.ids[this.count] = id;
    this.#slotById[id] = this.count;
    this.#highestId = Math.max(this.#highestId, id);
    return this.count++;
  }

  /** Gives the photo's slot to the last photo, whose row the store must move likewise. The two may be the same. */
  remove(id: number): { from: number; to: number } | undefined {
    const to = this.slotOf(id);
    if (to === NO_SLOT) return undefined;
    const from = --this.count;
    this.ids[to] = this.ids[from];
    this.#slotById[this.ids[to]] = to;
    this.#slotById[id] = NO_SLOT;
    while (this.#highestId > 0 && !this.has(this.#highestId)) this.#highestId--;
    return { from, to };
  }

  /** About `size` ids spread over the library, in rising order. They do not depend on the order of loading. */
  sample(size: number): number[] {
    const sampled: number[] = [];
    // Ids that are out of use would otherwise thin the sample.
    const strata = this.count <= size ? this.#highestId : Math.ceil((size * this.#highestId) / this.count);
    const step = Math.max(1, this.#highestId / strata);
    for (let stratum = 0; stratum * step < this.#highestId; stratum++) {
      // The golden ratio moves the pick about in its stratum, so that it cannot fall in step with a repeating pattern.
      const id = 1 + Math.floor((stratum + (step > 1 ? (stratum * 0.618034) % 1 : 0)) * step);
      if (this.has(id) && id !== sampled.at(-1)) sampled.push(id);
    }
    return sampled.length > 0 || this.count === 0 ? sampled : [this.#highestId];
  }
}
