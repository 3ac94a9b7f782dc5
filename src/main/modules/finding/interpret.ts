// Turns what the search box's text names into parts of the filter, which the window shows as chips.

import type { Filter } from '../../../shared/contract/browse.ts';
import { addsUp, withoutEmptyParts, withPart } from '../../../shared/filterParts.ts';
import { isJoiningWord, type Piece, piecesOf, textOf } from '../../../shared/searchText/pieces.ts';
import { keyOf } from '../../../shared/tokens.ts';
import type { Snapshot } from './snapshot.ts';
import type { Entry } from './vocabulary.ts';

const MAX_NAME_WORDS = 8;

/** A month by itself may be a name, or a word like any other: May, a protest march. */
const isDoubtful = ({ part }: Piece) => part?.ofAnyYear?.length === 2;
const mayBeName = (piece: Piece) => !piece.isQuoted && (!piece.part || isDoubtful(piece));

/** People go by their first names too. Albums are left out: their names are no words of their photos. */
function namedBy(entries: Entry[], text: string): Entry[] {
  const key = keyOf(text);
  if (key === ' ') return [];
  return entries.filter(({ kind, key: name }) =>
    kind === 'person'
      ? `${name} `.startsWith(`${key} `)
      : name === key && ['place', 'tag', 'camera', 'lens'].includes(kind),
  );
}

interface Term {
  pieces: Piece[];
  names: Entry[];
  /** It comes straight after a word that is neither a name nor a joint, as the second of `protest march` does. */
  endsPhrase: boolean;
}

/** Joins the pieces that make up a name, the longest first. */
function termsOf(pieces: Piece[], entries: Entry[]): Term[] {
  const terms: Term[] = [];
  for (let at = 0; at < pieces.length; ) {
    const last = terms.at(-1);
    const endsPhrase = last?.names.length === 0 && !last.pieces[0].part && !isJoiningWord(last.pieces[0]);
    let term: Term = { pieces: [pieces[at]], names: [], endsPhrase };
    for (let end = at; end < Math.min(pieces.length, at + MAX_NAME_WORDS) && mayBeName(pieces[end]); end++) {
      const run = pieces.slice(at, end + 1);
      const names = run.every(isJoiningWord) ? [] : namedBy(entries, textOf(run));
      if (names.length > 0) term = { pieces: run, names, endsPhrase };
    }
    terms.push(term);
    at += term.pieces.length;
  }
  return terms;
}

/** The text that the other terms leave, without the words that only joined it to them. */
function textLeft(terms: Term[], taken: Set<Term>): string | undefined {
  const isJoint = (term: Term) => !taken.has(term) && term.pieces.every(isJoiningWord);
  const isKept = (term: Term, index: number) => {
    if (!isJoint(term)) return !taken.has(term);
    const before = terms.slice(0, index).findLast((other) => !isJoint(other));
    const after = terms.slice(index).find((other) => !isJoint(other));
    return ![before, after].some((other) => other && taken.has(other));
  };
  return textOf(terms.filter(isKept).flatMap(({ pieces }) => pieces)) || undefined;
}

/** The part that a term becomes, if any. `count` tells how many photos the search finds with a part in the term's place. */
function partFor({ pieces, names, endsPhrase }: Term, count: (part: Filter) => number): Filter | undefined {
  const [piece] = pieces;
  const text = textOf(pieces);
  const asTyped = () => count({ text });
  if (names.length === 0) {
    if (!piece.part) return undefined;
    const [meant, typed] = [count(piece.part), asTyped()];
    if (!isDoubtful(piece)) return meant > 0 || typed === 0 ? piece.part : undefined;
    return meant >= typed && (meant > 0 || !endsPhrase) ? piece.part : undefined;
  }
  // A folder named Rome may hold photos that have no position. Then the chip is the word, which finds both.
  const word = { terms: [text.replace(/[,;]+$/, '')] };
  const withWord = count(word);
  if (withWord > 0) return names.find(({ part }) => count(part) >= withWord)?.part ?? word;
  // Nothing has all these words, so the rest may be a description. A tag's name is then more likely a word of that.
  const subjects = names.filter(({ kind }) => kind !== 'tag');
  if (subjects.length === 0 || asTyped() > 0) return undefined;
  return subjects.length === 1 ? subjects[0].part : word;
}

export function interpret(snapshot: Snapshot, { text = '', ...given }: Filter): Filter {
  const terms = termsOf(piecesOf(text), snapshot.vocabulary.entries);
  const taken = new Set<Term>();
  const used = new Set<string>();
  let filter = withoutEmptyParts(given);
  for (const term of terms) {
    const rest = { ...filter, text: textLeft(terms, new Set([...taken, term])) };
    const count = ({ text: own, ...part }: Filter) =>
      snapshot.count(withPart({ ...rest, text: [own, rest.text].filter(Boolean).join(' ') || undefined }, part));
    let part = partFor(term, count);
    // A second year or city would take the place of the first.
    if (part && Object.keys(part).some((name) => used.has(name)))
      part = term.names.length > 0 ? { terms: [textOf(term.pieces)] } : undefined;
    if (!part) continue;
    for (const name of Object.keys(part)) if (!addsUp(name)) used.add(name);
    filter = withPart(filter, part);
    taken.add(term);
  }
  return withoutEmptyParts({ ...filter, text: taken.size > 0 ? textLeft(terms, taken) : text.trim() || undefined });
}
