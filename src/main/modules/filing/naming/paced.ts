import { setImmediate as turn } from 'node:timers/promises';

const AT_ONCE = 500;

/** As `map`, but the engine answers other calls meanwhile, also when the items are a whole library. */
export async function mapPaced<Item, Result>(items: Item[], work: (item: Item, index: number) => Result) {
  const results: Result[] = [];
  for (const [index, item] of items.entries()) {
    if (index % AT_ONCE === AT_ONCE - 1) await turn();
    results.push(work(item, index));
  }
  return results;
}
