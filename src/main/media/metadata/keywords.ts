// Tessera nests keywords with `/`, and Lightroom with `|`. Inside a name, the separator in use becomes its look-alike.

import { foldCase } from '../../../shared/tagPaths.ts';

export type Separator = '/' | '|';

const LOOK_ALIKE = { '/': '∕', '|': '¦' };

/** Without a separator the text is one flat keyword, as `AC/DC` is. */
export function keywordOf(text: string, separator?: Separator): string {
  return (separator ? text.split(separator) : [text])
    .map((name) => (separator === '|' ? name.replaceAll(LOOK_ALIKE['|'], '|') : name))
    .map((name) => name.replaceAll('/', LOOK_ALIKE['/']).replaceAll('\0', '').trim().normalize('NFC'))
    .filter(Boolean)
    .join('/');
}

export const personKeyword = (name: string) => keywordOf(name) && `People/${keywordOf(name)}`;

/** darktable files notes of its own, such as `darktable|format|jpg`, among the keywords. They are not read. */
export const isDarktableNote = (text: string) => /^darktable[|/]/.test(text);

const namesOf = (keyword: string) => keyword.split('/').map((name) => name.replaceAll(LOOK_ALIKE['/'], '/'));

export const flatForm = (keyword: string) => namesOf(keyword).at(-1) ?? keyword;

export const lightroomForm = (keyword: string) =>
  namesOf(keyword)
    .map((name) => name.replaceAll('|', LOOK_ALIKE['|']))
    .join('|');

/** IPTC cuts a keyword at this length, even in the middle of a letter. */
export const MAX_IPTC_KEYWORD_BYTES = 64;

/** What is left of a text once its character set has been lost. */
const asciiOutline = (text: string) => text.replace(/[^ ->@-~]+/g, '?');

/** Programs copy their XMP keywords into IPTC, which clips them, joins them, and writes `?` for what it cannot spell. */
export function withoutSpoiltCopies(iptcTexts: string[], xmpKeywords: string[]): string[] {
  const names = new Set(xmpKeywords.flatMap((keyword) => [...namesOf(keyword), keyword, lightroomForm(keyword)]));
  const outlines = new Set([...names].map(asciiOutline));
  const isCopy = (text: string, isClipped: boolean) => {
    const [known, form] = /[?\uFFFD]/.test(text) ? [outlines, asciiOutline(text)] : [names, text];
    return known.has(form) || (isClipped && known.values().some((name) => name.startsWith(form)));
  };
  return iptcTexts.filter((stored) => {
    const text = stored.trim().normalize('NFC');
    // The cut may have taken up to three bytes of a letter with it.
    const isClipped = Buffer.byteLength(stored) >= MAX_IPTC_KEYWORD_BYTES - 3;
    const parts = text
      .split(/[,;]/)
      .map((part) => part.trim())
      .filter(Boolean);
    const isJoined = parts.every((part, index) => isCopy(part, isClipped && index === parts.length - 1));
    return !isJoined && !isCopy(text, isClipped);
  });
}

/** Programs repeat the names of nested keywords in their flat lists. Those are not keywords of their own. */
export function combineKeywords(nested: string[], flatTexts: string[]): string[] {
  const known = new Set(nested.flatMap((keyword) => [keyword, ...keyword.split('/')]).map(foldCase));
  const isNew = (text: string) => !known.has(foldCase(text));
  const flat = flatTexts.filter(isNew).map((text) => keywordOf(text));
  const all = new Set([...nested, ...flat.filter(isNew)]);
  return [...all].filter((keyword) => keyword && !isDarktableNote(keyword)).sort();
}
