// Sets the rating and keywords of an XMP packet, in the standard properties and in other programs' copies of them.
import { tagKey } from '../../../shared/tagPaths.ts';
import { flatForm, isDarktableNote, keywordOf, lightroomForm, type Separator } from './keywords.ts';
import { type Property, XmpDocument } from './xmpDocument.ts';
import { keywordsOfXmp, NESTED_KEYWORDS } from './xmpKeywords.ts';

/** What Windows writes for each number of stars. */
const PERCENT_OF_STARS = [0, 1, 25, 50, 75, 99];

/** A copy that was left as it is would bring the old rating back in the program that reads it. */
function setRating(xmp: XmpDocument, rating: number): void {
  const isSame = xmp.items('xmp:Rating')?.[0] === String(rating);
  xmp.set('xmp:Rating', String(rating));
  if (isSame) return;
  const percent = PERCENT_OF_STARS[rating];
  const copies: [Property, number][] = [
    ['acdsee:rating', rating],
    ['MicrosoftPhoto:Rating', percent],
    ['xmp:RatingPercent', percent],
  ];
  for (const [property, value] of copies) {
    if (rating <= 0) xmp.remove(property);
    else if (xmp.items(property)) xmp.set(property, String(value));
  }
}

function keepItems(xmp: XmpDocument, property: Property, isKept: (item: string) => boolean): void {
  const items = xmp.items(property) ?? [];
  const kept = items.filter(isKept);
  if (kept.length === items.length) return;
  if (kept.length > 0) xmp.set(property, { array: 'Bag', items: kept });
  else xmp.remove(property);
}

function categoryTree(paths: string[][]): string {
  const escaped = (name: string) => name.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const branches = [...Map.groupBy(paths, ([name]) => name)].map(([name, below]) => {
    const deeper = below.filter((path) => path.length > 1).map((path) => path.slice(1));
    return `<Category Assigned="${Number(deeper.length < below.length)}">${escaped(flatForm(name))}${categoryTree(deeper)}</Category>`;
  });
  return branches.join('');
}

function keepCategories(xmp: XmpDocument, isKept: (keyword: string) => boolean): void {
  const alone = new XmpDocument();
  alone.set('acdsee:categories', xmp.items('acdsee:categories')?.[0] ?? '');
  const categories = keywordsOfXmp(alone).nested;
  const kept = categories.filter(isKept);
  if (kept.length === categories.length) return;
  if (kept.length === 0) xmp.remove('acdsee:categories');
  else xmp.set('acdsee:categories', `<Categories>${categoryTree(kept.map((path) => path.split('/')))}</Categories>`);
}

/** Other programs' lists only lose what is not among `keywords`. What Tessera does not read stays in every list. */
function setKeywords(xmp: XmpDocument, keywords: string[]): void {
  const paths = new Set(keywords.map(tagKey));
  const names = new Set([...paths].flatMap((path) => path.split('/')));
  const isPathKept = (text: string, separator: Separator) =>
    isDarktableNote(text) || paths.has(tagKey(keywordOf(text, separator)));
  // darktable repeats the names of its notes in the flat list, as programs do for any nested keyword.
  const notes = NESTED_KEYWORDS.flatMap(([property]) => xmp.items(property)?.filter(isDarktableNote) ?? []);
  for (const name of notes.flatMap((note) => note.split(/[|/]/))) names.add(tagKey(name));
  const isNameKept = (text: string) => isDarktableNote(text) || names.has(tagKey(keywordOf(text)));

  for (const [property, separator] of NESTED_KEYWORDS) keepItems(xmp, property, (text) => isPathKept(text, separator));
  keepItems(xmp, 'acdsee:keywords', (text) => (text.includes('|') ? isPathKept(text, '|') : isNameKept(text)));
  keepCategories(xmp, (keyword) => paths.has(tagKey(keyword)));

  const setList = (property: Property, array: 'Bag' | 'Seq', ours: string[], isAlsoKept: (text: string) => boolean) => {
    const written = new Set(ours.map(tagKey));
    const others = (xmp.items(property) ?? []).filter((text) => isAlsoKept(text) && !written.has(tagKey(text)));
    xmp.set(property, { array, items: [...new Set([...ours, ...others])] });
  };
  setList('dc:subject', 'Bag', keywords.map(flatForm), isNameKept);
  setList('lr:hierarchicalSubject', 'Bag', keywords.map(lightroomForm), isDarktableNote);
  setList('digiKam:TagsList', 'Seq', keywords, isDarktableNote);
}

export function setMarks(xmp: XmpDocument, rating: number, keywords: string[]): void {
  setRating(xmp, rating);
  setKeywords(xmp, keywords);
}
