// Tessera nests keywords with `/`, and Lightroom with `|`. Inside a name, the mark in use becomes its look-alike.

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

/** Programs repeat the names of nested keywords in their flat lists. Those are not keywords of their own. */
export function combineKeywords(nested: string[], flatTexts: string[]): string[] {
  const known = new Set(nested.flatMap((keyword) => [keyword, ...keyword.split('/')]));
  const flat = flatTexts.filter((text) => !known.has(text)).map((text) => keywordOf(text));
  return [...new Set([...nested, ...flat.filter((keyword) => !known.has(keyword))])].filter(Boolean).sort();
}
