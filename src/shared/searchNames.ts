// Saved searches have distinct names, whatever their case, and so have smart albums.

type Named = readonly { name: string }[];

const folded = (name: string) => name.normalize('NFC').toLowerCase();

/** Why a name cannot be used beside these others, if it cannot. */
export function nameProblem(name: string, others: Named, noun = 'search'): string | undefined {
  const taken = others.find((other) => folded(other.name) === folded(name));
  return taken && `There is already a ${noun} named “${taken.name}”.`;
}

export const withoutNumber = (name: string): string => name.replace(/ \(\d+\)$/, '');

/** The name, with a number after it if it is taken. */
export function freeSearchName(name: string, others: Named): string {
  let free = name;
  for (let number = 2; nameProblem(free, others); number++) free = `${withoutNumber(name)} (${number})`;
  return free;
}
