// Cuts the search box's text into pieces, and finds those that mean the same in every library.
import type { Filter } from '../contract/browse.ts';
import { RECENT_DAYS } from '../filterParts.ts';
import type { Customs } from './customs.ts';
import { readDates } from './dates.ts';

export interface Piece {
  /** As it was typed: one word, a quotation, or the words of a date or a keyword. */
  text: string;
  /** What it means, beside what it spells. */
  part?: Filter;
  isQuoted?: boolean;
}

/** The longest piece is a range such as `14 May 2014 to 2 June 2014`. */
const MAX_WORDS = 7;

/** Each part with the words that ask for it. */
export const KEYWORDS: [part: Filter, label: string, ...others: string[]][] = [
  [{ kind: 'video' }, 'Videos', 'video'],
  [{ kind: 'photo' }, 'Photos'],
  [{ favourite: true }, 'Favourites', 'favourite', 'favorites', 'favorite'],
  [{ picked: true }, 'Picked', 'picks'],
  [{ rejected: true }, 'Rejected', 'rejects'],
  [{ screenshot: true }, 'Screenshots', 'screenshot'],
  [{ shape: 'panorama' }, 'Panoramas'],
  [{ untagged: true }, 'Untagged', 'no tags'],
  [{ unrated: true }, 'Unrated', 'no stars', '0 stars'],
  [{ hasPlace: true }, 'Has a place', 'geotagged'],
  [{ hasPlace: false }, 'No place'],
  [{ addedWithinDays: RECENT_DAYS }, 'Recently added'],
];

const NUMBERS = ['one', 'two', 'three', 'four', 'five'];

/** They join the pieces of a sentence, as in `Anna and Ben at the beach`. */
const JOINING_WORDS = ['and', 'at', 'during', 'from', 'in', 'of', 'on', 'the', 'with'];

export const isJoiningWord = ({ text }: Piece): boolean => JOINING_WORDS.includes(text.toLowerCase());

function readRating([first, second]: string[]) {
  if (/^★{1,5}$/.test(first)) return { length: 1, meaning: { minRating: first.length } };
  for (const [index, phrase] of [first, `${first} ${second}`].entries()) {
    const count = /^([1-5]|[a-z]+)\+?[ -]?stars?$/.exec(phrase)?.[1] ?? '';
    const minRating = Number(count) || NUMBERS.indexOf(count) + 1;
    if (minRating) return { length: index + 1, meaning: { minRating } };
  }
}

function readKeyword(words: string[]) {
  for (const [meaning, ...phrases] of KEYWORDS) {
    for (const phrase of phrases) {
      const wanted = phrase.toLowerCase().split(' ');
      if (wanted.every((word, index) => word === words[index])) return { length: wanted.length, meaning };
    }
  }
}

/** A quotation is one word, with its marks, and ends with the text if it is not closed. */
export const wordsOf = (text: string): string[] => text.match(/["“”][^"“”]*["“”]?|\S+/g) ?? [];

export function piecesOf(text: string, today = new Date(), customs?: Customs): Piece[] {
  const words = wordsOf(text);
  const plain = words.map((word) => word.toLowerCase().replace(/[,;]+$/, ''));
  const pieces: Piece[] = [];
  for (let at = 0; at < words.length; ) {
    const next = plain.slice(at, at + MAX_WORDS);
    const { length = 1, meaning } = readDates(next, { today, customs }) ?? readRating(next) ?? readKeyword(next) ?? {};
    pieces.push({ text: words.slice(at, at + length).join(' '), part: meaning, isQuoted: /^["“”]/.test(words[at]) });
    at += length;
  }
  return pieces;
}

export const textOf = (pieces: Piece[]): string => pieces.map(({ text }) => text).join(' ');
