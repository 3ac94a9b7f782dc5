import { foldCase } from '../../shared/tagPaths.ts';

export interface Suggestion {
  name: string;
  photos: number;
}

const MAX_OFFERED = 50;

const plain = (text: string) => foldCase(text).replace(/\p{M}/gu, '');
export const sameName = (a: string, b: string) => foldCase(a) === foldCase(b);

/** Whether `typed` is this name, or the last part of it. */
export function spells(typed: string, name: string): boolean {
  return sameName(typed, name) || sameName(typed, name.slice(name.lastIndexOf('/') + 1));
}

/** The choices that contain what was typed, whatever its case and accents: the closest first, then the most used. */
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
    .sort((a, b) => b.closeness - a.closeness || b.choice.photos - a.choice.photos)
    .slice(0, MAX_OFFERED)
    .map((match) => match.choice);
}
