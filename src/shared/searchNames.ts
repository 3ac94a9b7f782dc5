// Saved searches have distinct names, whatever their case, and so have smart albums.
import { nameKey } from './namePattern.ts';
import { freeName } from './numbering.ts';

type Named = readonly { name: string }[];

/** Why a name cannot be used beside these others, if it cannot. */
export function nameProblem(name: string, others: Named, noun = 'search'): string | undefined {
  const taken = others.find((other) => nameKey(other.name) === nameKey(name));
  return taken && `There is already a ${noun} named “${taken.name}”.`;
}

export const withoutNumber = (name: string): string => name.replace(/ \(\d+\)$/, '');

/** The name, with a number after it if it is taken. */
export function freeSearchName(name: string, others: Named): string {
  const isFree = (each: string) => !nameProblem(each, others);
  return isFree(name) ? name : freeName(withoutNumber(name), isFree, 2);
}
