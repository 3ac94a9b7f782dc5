/** Cuts a list wherever an item does not continue the one before it. */
export function runsOf<Item>(items: Item[], continues: (before: Item, item: Item) => boolean): Item[][] {
  const runs: Item[][] = [];
  for (const [index, item] of items.entries()) {
    if (index > 0 && continues(items[index - 1], item)) runs[runs.length - 1].push(item);
    else runs.push([item]);
  }
  return runs;
}
