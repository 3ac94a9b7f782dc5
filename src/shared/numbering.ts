// The search for a free name: `beach`, `beach (2)`, `beach (3)`.
import { numberedName } from './namePattern.ts';

function* countFrom(first: number, onCount?: (number: number) => void): Generator<number, never> {
  for (let number = first; ; number++) {
    onCount?.(number);
    yield number;
  }
}

export const firstNumber = (fits: (number: number) => boolean, from = 1) => countFrom(from).find(fits) as number;

/** `name` with the lowest number that `isFree` accepts. */
export const freeName = (name: string, isFree: (name: string) => boolean, from = 1) =>
  numberedName(
    name,
    firstNumber((number) => isFree(numberedName(name, number)), from),
  );

/**
 * Returns a function that gives the numbers to try for a name, from the one at which its last search stopped. That spares
 * ten thousand photos that want one name from each counting up from the first.
 */
export function resumedNumbers(first = 1): (name: string) => Generator<number, never> {
  const reached = new Map<string, number>();
  return (name) => countFrom(reached.get(name) ?? first, (number) => reached.set(name, number));
}
