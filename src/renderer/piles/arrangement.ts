// The piles as the user has arranged them. Each holds its tagged photos too, so that undoing a name brings it back.
import type { Pile } from '../../shared/contract/piles.ts';

export interface KeyedPile extends Pile {
  key: number;
}

/** The key of the photos that are in no pile. */
export const REST = -1;

const without = (ids: number[], gone: ReadonlySet<number>) => ids.filter((id) => !gone.has(id));

export function takeOut(piles: KeyedPile[], key: number, ids: number[]): KeyedPile[] {
  return piles.map((pile) => (pile.key === key ? { ...pile, ids: without(pile.ids, new Set(ids)) } : pile));
}

/** The new pile follows the one that it came from. */
export function splitOff(piles: KeyedPile[], key: number, ids: number[]): KeyedPile[] {
  const index = piles.findIndex((pile) => pile.key === key);
  const part = { key: piles.reduce((last, pile) => Math.max(last, pile.key), REST) + 1, ids, kind: piles[index]?.kind };
  return takeOut(piles, key, ids).toSpliced(index < 0 ? piles.length : index + 1, 0, part);
}

export function merge(piles: KeyedPile[], key: number, other: KeyedPile): KeyedPile[] {
  const { ids = [] } = piles.find((pile) => pile.key === other.key) ?? {};
  return piles
    .filter((pile) => pile.key !== other.key)
    .map((pile) =>
      pile.key === key
        ? { key, ids: [...pile.ids, ...ids], kind: pile.kind === other.kind ? pile.kind : undefined }
        : pile,
    );
}

/** What is left of each pile, and last the photos that are in none. */
export function remaining(piles: KeyedPile[], untagged: readonly number[]): KeyedPile[] {
  const left = new Set(untagged);
  const shown = piles.map((pile) => ({ ...pile, ids: pile.ids.filter((id) => left.delete(id)) }));
  return [...shown, { key: REST, ids: [...left] }].filter(({ ids }) => ids.length > 0);
}

/** The position in `shown` of this pile, or once it has gone, of the next that remains. */
export function positionOf(piles: KeyedPile[], shown: KeyedPile[], key: number): number {
  const positions = new Map(shown.map((pile, position) => [pile.key, position]));
  const onward = piles.slice(piles.findIndex((pile) => pile.key === key));
  const found = key === REST ? REST : onward.find((pile) => positions.has(pile.key))?.key;
  return positions.get(found ?? shown[0]?.key) ?? 0;
}
