/** The sets into which these pairs join their photos. */
export function chainsOf(pairs: Iterable<{ first: number; second: number }>): number[][] {
  const chains = new Map<number, number[]>();
  for (const { first, second } of pairs) {
    const [shorter, longer] = [first, second].map((id) => chains.get(id) ?? [id]).sort((a, b) => a.length - b.length);
    if (shorter === longer) continue;
    for (const id of shorter) longer.push(id);
    for (const id of [longer[0], ...shorter]) chains.set(id, longer);
  }
  return [...new Set(chains.values())];
}

/** Joins the sets that share a photo. Each is in the order of its ids. */
export function joinSets(sets: number[][]): number[][] {
  const pairs = sets.flatMap(([first, ...others]) => others.map((second) => ({ first, second })));
  return chainsOf(pairs).map((ids) => ids.sort((a, b) => a - b));
}
