// The many XMP properties in which programs keep keywords and the names of people.
import { DOMParser, type Element } from '@xmldom/xmldom';
import { flatForm, keywordOf, personKeyword, type Separator } from './keywords.ts';
import type { Property, XmpDocument } from './xmpDocument.ts';

/** Where Lightroom, digiKam, Windows, Media Pro and ACDSee keep nested keywords, and what they put between the levels. */
export const NESTED_KEYWORDS: [Property, Separator][] = [
  ['lr:hierarchicalSubject', '|'],
  ['digiKam:TagsList', '/'],
  ['MicrosoftPhoto:LastKeywordXMP', '/'],
  ['MicrosoftPhoto:LastKeywordIPTC', '/'],
  ['mediapro:CatalogSets', '|'],
];

/** Each list of regions, with the fields that hold a region's name and kind. */
const REGIONS: [list: Property, name: Property, kind?: Property][] = [
  ['mwg-rs:Regions', 'mwg-rs:Name', 'mwg-rs:Type'],
  ['acdsee-rs:Regions', 'acdsee-rs:Name', 'acdsee-rs:Type'],
  ['MP:RegionInfo', 'MPReg:PersonDisplayName'],
];

/** Each category repeats the names above it, so depth costs its square. */
const MAX_CATEGORY_DEPTH = 64;

function assignedCategories(parent: Element, above: string[]): string[] {
  if (above.length === MAX_CATEGORY_DEPTH) return [];
  return [...parent.children].flatMap((category) => {
    const names = [...above, keywordOf(category.firstChild?.nodeValue ?? '')];
    const own = category.getAttribute('Assigned') === '1' ? [names.filter(Boolean).join('/')] : [];
    return [...own, ...assignedCategories(category, names)];
  });
}

/** ACDSee keeps its tree of categories as XML inside a text. */
function categoriesOf(xml: string): string[] {
  try {
    const { documentElement } = new DOMParser({ onError() {} }).parseFromString(xml, 'text/xml');
    return documentElement ? assignedCategories(documentElement, []) : [];
  } catch {
    return [];
  }
}

/** A region can also be a pet, a bar code or the point of focus. */
function peopleOf(xmp: XmpDocument): string[] {
  const faces = REGIONS.flatMap(([list, name, kind]) =>
    xmp
      .structures(list)
      .flatMap((item) => (((kind && item.get(kind)) || 'Face') === 'Face' ? (item.get(name) ?? []) : [])),
  );
  return [...faces, ...(xmp.items('Iptc4xmpExt:PersonInImage') ?? [])];
}

/** Keywords in Tessera's form, and the texts of the flat lists. */
export function keywordsOfXmp(xmp: XmpDocument): { nested: string[]; flat: string[] } {
  const items = (property: Property) => xmp.items(property) ?? [];
  const acdsee = items('acdsee:keywords');
  const nested = [
    ...NESTED_KEYWORDS.flatMap(([property, separator]) => items(property).map((item) => keywordOf(item, separator))),
    ...items('acdsee:categories').flatMap(categoriesOf),
    ...acdsee.filter((text) => text.includes('|')).map((text) => keywordOf(text, '|')),
  ];
  // Someone who is filed as `People/Family/Ann` is not added again as `People/Ann`.
  const filed = new Set(nested.filter((keyword) => keyword.startsWith('People/')).map(flatForm));
  const people = peopleOf(xmp)
    .map(personKeyword)
    .filter((keyword) => !filed.has(flatForm(keyword)));
  return {
    nested: [...nested, ...people],
    flat: [...items('dc:subject'), ...acdsee.filter((text) => !text.includes('|'))],
  };
}
