/** Undefined where the item takes no part in this round. */
type KeyOf<Item> = (item: Item) => string | number | undefined;

/** Pairs items of two lists one to one, in rounds from the surest key to the weakest. Each round takes linear time. */
export class Matching<Left, Right> {
  readonly pairs = new Map<Left, Right>();
  #left: Left[];
  #right: Right[];

  constructor(left: Left[], right: Right[]) {
    this.#left = left;
    this.#right = right;
  }

  get unpaired(): { left: Left[]; right: Right[] } {
    return { left: this.#left, right: this.#right };
  }

  /** Among items with one key, the earlier in their lists pair first. */
  by(keyOfLeft: KeyOf<Left>, keyOfRight: KeyOf<Right>): this {
    const waiting = Map.groupBy(this.#right.toReversed(), keyOfRight);
    waiting.delete(undefined);
    const taken = new Set<Right>();
    this.#left = this.#left.filter((left) => {
      const right = waiting.get(keyOfLeft(left))?.pop();
      if (right === undefined) return true;
      this.pairs.set(left, right);
      taken.add(right);
      return false;
    });
    this.#right = this.#right.filter((right) => !taken.has(right));
    return this;
  }
}
