import type { Tag } from '../../shared/contract/organise.ts';
import { foldCase } from '../../shared/tagPaths.ts';

export interface Suggestion {
  name: string;
  photos: number;
  /** Set where the photos at hand probably deserve it. */
  likelihood?: number;
}

export const tagChoice = ({ path, photos }: Tag): Suggestion => ({ name: path, photos });

const MAX_OFFERED = 50;

const plain = (text: string) => foldCase(text).replace(/\p{M}/gu, '');
export const sameName = (a: string, b: string) => foldCase(a) === foldCase(b);

/** Whether `typed` is this name, or the last part of it. */
export function spells(typed: string, name: string): boolean {
  return sameName(typed, name) || sameName(typed, name.slice(name.lastIndexOf('/') + 1));
}

/** The choices that contain what was typed, whatever its case and accents: the closest first, then the likeliest and the most used. */
export function complete(choices: Suggestion[], typed: string): Suggestion[] {
  const wanted = plain(typed);
  function closeness({ name }: Suggestion): number {
    if (sameName(typed, name)) return 4;
    if (spells(typed, name)) return 3;
    const text = plain(name);
    return text.split(/[/\s]/).some((word) => word.startsWith(wanted)) ? 2 : Number(text.includes(wanted));
  }
  return choices
    .map((choice) => ({ choice, closeness: closeness(choice) }))
    .filter((match) => match.closeness > 0)
    .sort(
      (a, b) =>
        b.closeness - a.closeness ||
        (b.choice.likelihood ?? 0) - (a.choice.likelihood ?? 0) ||
        b.choice.photos - a.choice.photos,
    )
    .slice(0, MAX_OFFERED)
    .map((match) => match.choice);
}

/** Parts a list at its commas, but for those within the name of a choice. The last name is empty after a comma. */
export function splitNames(text: string, choices: Suggestion[]): string[] {
  const withCommas = choices.filter(({ name }) => name.includes(','));
  const parts = text.split(',');
  const names: string[] = [];
  while (parts.length > 0) {
    const nameUpTo = (index: number) =>
      parts
        .slice(0, index + 1)
        .join(',')
        .trim();
    const last = parts.findLastIndex(
      (_, index) => index === 0 || withCommas.some(({ name }) => sameName(name, nameUpTo(index))),
    );
    names.push(nameUpTo(last));
    parts.splice(0, last + 1);
  }
  return names.filter((name, index) => name || index === names.length - 1);
}
