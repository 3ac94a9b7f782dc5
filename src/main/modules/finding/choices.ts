import type { Filter } from '../../../shared/contract/browse.ts';
import type { Choice, FilterChoices } from '../../../shared/contract/finding.ts';
import { compareNames } from '../../library/trees.ts';
import type { Snapshot } from './snapshot.ts';

export function choicesIn(snapshot: Snapshot, filter: Filter): FilterChoices {
  const { entries, days } = snapshot.vocabulary;
  const count = snapshot.counterWithin(filter);
  const choicesOf = (wanted: 'camera' | 'lens'): Choice[] =>
    entries
      .filter(({ kind }) => kind === wanted)
      .map(({ label, part }) => ({ name: label, photos: count(part) }))
      .filter(({ photos }) => photos > 0)
      .sort(compareNames);
  return { cameras: choicesOf('camera'), lenses: choicesOf('lens'), days };
}
