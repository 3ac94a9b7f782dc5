// Parsers of the values of options and arguments.

import { resolve } from 'node:path';
import { Argument, InvalidArgumentError } from '@commander-js/extra-typings';
import type { Rect } from '../../../shared/contract/query.ts';
import { MAX_QUADRANT_WEIGHT, QUADRANT_NAME } from '../../../shared/limits.ts';

const toNumber = (text: string) => (text.trim() === '' ? Number.NaN : Number(text));

export const numberFrom = (min: number, max: number) => (text: string) => {
  const value = toNumber(text);
  if (value >= min && value <= max) return value;
  throw new InvalidArgumentError(`Give a number from ${min} ${max === Infinity ? 'up' : `to ${max}`}.`);
};

export const integerFrom = (min: number, max: number) => (text: string) => {
  const value = toNumber(text);
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
};

/** An empty argument is usually an unset shell variable, and must not stand for the current folder. */
export function absolutePath(text: string): string {
  if (text === '') throw new InvalidArgumentError('A path cannot be empty.');
  return resolve(text);
}

/** Gathers a repeated option or argument. */
export const many =
  <Value>(parse: (text: string) => Value) =>
  (text: string, earlier: Value[] | undefined): Value[] => {
    const values = earlier ?? [];
    values.push(parse(text));
    return values;
  };

/** Gathers choices, repeated or with commas between them. */
export const manyOf =
  <Choice extends string>(choices: readonly Choice[]) =>
  (text: string, earlier: Choice[] | undefined): Choice[] => [
    ...(earlier ?? []),
    ...text.split(',').map((word) => {
      const choice = choices.find((known) => known.toLowerCase() === word.replace(/[- ]/g, '').toLowerCase());
      if (choice) return choice;
      throw new InvalidArgumentError(`Allowed choices are ${choices.join(', ')}.`);
    }),
  ];

export const photosArgument = () => new Argument('<photos...>', 'photos of the library').argParser(many(absolutePath));

export function parseRect(text: string): Rect {
  const numbers = text.split(',').map(toNumber);
  if (numbers.length === 4 && numbers.every((value) => value >= 0 && value <= 1)) return numbers as Rect;
  throw new InvalidArgumentError('A rectangle is X,Y,W,H as fractions of the photo, such as 0.1,0.2,0.5,0.4.');
}

export function parseQuadrants(text: string): Record<string, number> {
  const weights: Record<string, number> = {};
  for (const part of text.split(',')) {
    const [, name = '', weight = '1'] = /^\s*(\d+)\s*(?:=(.*))?$/.exec(part) ?? [];
    if (!QUADRANT_NAME.test(name)) {
      throw new InvalidArgumentError(
        `"${part}" is no quadrant: write 0 and up to three digits from 0 to 3, as in 00=0.9,01=0.1.`,
      );
    }
    if (name in weights) throw new InvalidArgumentError(`Quadrant ${name} is given twice.`);
    weights[name] = numberFrom(0, MAX_QUADRANT_WEIGHT)(weight);
  }
  return weights;
}
