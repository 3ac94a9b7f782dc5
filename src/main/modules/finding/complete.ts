// Offers what the last words of the search box may be the start of.

import { isDeepStrictEqual } from 'node:util';
import type { Filter } from '../../../shared/contract/browse.ts';
import type { Completion } from '../../../shared/contract/finding.ts';
import { withPart } from '../../../shared/filterParts.ts';
import { isJoiningWord, type Piece, piecesOf, textOf, wordsOf } from '../../../shared/searchText/pieces.ts';
import { keyOf } from '../../../shared/tokens.ts';
import { interpret } from './interpret.ts';
import type { Snapshot } from './snapshot.ts';
import { type Entry, entry } from './vocabulary.ts';

const MAX_OFFERED = 8;
/** Of one kind while there are others, so that twenty Mays do not hide Maya. */
const MAX_OF_A_KIND = 4;
/** One letter may begin thousands of tags. The next letter narrows them. */
const MAX_COUNTED = 300;
const MAX_WORDS = 7;

interface Match extends Entry {
  /** 2 for the whole name, 1 for its start, and 0 for the start of a later word. */
  closeness: number;
}

/** Dates and keywords are completed from their start, and from two characters: most of them must read every photo. */
function closenessOf({ kind, key }: Entry, typed: string): number {
  if (key === typed) return 2;
  if (kind === 'date' || kind === 'filter') return key.startsWith(typed) && /\d|\S\S/.test(typed) ? 1 : -1;
  return key.startsWith(typed) ? 1 : key.includes(typed) ? 0 : -1;
}

/** A whole date or keyword, in any of its spellings, and the same words as names and captions have them. */
function readingsOf(pieces: Piece[], entries: Entry[]): Match[] {
  const [{ text, part }] = pieces;
  if (pieces.length > 1 || !part) return [];
  const kind = part.from || part.to || part.ofAnyYear ? 'date' : 'filter';
  const known = entries.find((other) => other.kind === kind && isDeepStrictEqual(other.part, part));
  return [
    { ...(known ?? entry(kind, text, part, part.ofAnyYear && 'of any year')), closeness: 2 },
    { ...entry('words', `“${text}”`, { terms: [text] }, 'in names, tags and captions'), closeness: -1 },
  ];
}

function matchesOf(typed: string, entries: Entry[]): Match[] {
  const [key, pieces] = [keyOf(typed), piecesOf(typed)];
  if (key === ' ' || pieces.some(({ isQuoted }) => isQuoted)) return [];
  const readings = readingsOf(pieces, entries);
  const named = entries.flatMap((candidate) => {
    const closeness = closenessOf(candidate, key);
    return closeness < 0 || candidate.part === readings[0]?.part ? [] : { ...candidate, closeness };
  });
  const closest = named.sort((a, b) => b.closeness - a.closeness).slice(0, MAX_COUNTED);
  // A country may match by its name and by a nickname.
  return [
    ...readings,
    ...Map.groupBy(closest, ({ part }) => part)
      .values()
      .map(([first]) => first),
  ];
}

function best<Offer extends Match & { photos: number }>(offers: Offer[]): Offer[] {
  const ranked = offers.toSorted((a, b) => b.closeness - a.closeness || b.photos - a.photos);
  const leading = [...Map.groupBy(ranked, ({ kind }) => kind).values()].flatMap((same) => same.slice(0, MAX_OF_A_KIND));
  const chosen = [...new Set([...ranked.filter((offer) => leading.includes(offer)), ...ranked])].slice(0, MAX_OFFERED);
  return ranked.filter((offer) => chosen.includes(offer));
}

/** The most words that begin something are completed, so `new yo` is New York and not yoga. */
export function complete(snapshot: Snapshot, filter: Filter): Completion[] {
  const words = wordsOf(filter.text ?? '');
  for (let start = Math.max(0, words.length - MAX_WORDS); start < words.length; start++) {
    const matches = matchesOf(words.slice(start).join(' '), snapshot.vocabulary.entries);
    if (matches.length === 0) continue;
    const earlier = piecesOf(words.slice(0, start).join(' '));
    const text = textOf(earlier.slice(0, earlier.findLastIndex((piece) => !isJoiningWord(piece)) + 1));
    const before = interpret(snapshot, { ...filter, text });
    const count = snapshot.counterWithin(before);
    const offers = matches
      .filter(({ part }) => !isDeepStrictEqual(withPart(before, part), before))
      .map((match) => ({ ...match, photos: count(match.part) }))
      .filter(({ photos }) => photos > 0);
    if (offers.length > 0)
      return best(offers).map(({ kind, label, note, part, photos }) => ({
        kind,
        label,
        note,
        photos,
        filter: withPart(before, part),
      }));
  }
  return [];
}
