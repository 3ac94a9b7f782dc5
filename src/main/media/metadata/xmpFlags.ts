// The pick and reject flags of Lightroom and digiKam. XMP itself knows only a rating of -1.
import type { Flag } from '../../../shared/contract/culling.ts';
import { REJECTED } from '../../../shared/limits.ts';
import type { Property, XmpDocument } from './xmpDocument.ts';

const SPELLINGS: [Property, picked: string, rejected: string][] = [
  ['xmpDM:pick', '1', '-1'],
  ['xmpDM:good', 'True', 'False'],
  ['digiKam:PickLabel', '3', '1'],
];

/** Null where nothing is said. A program that takes a pick back changes only its own property, so all must agree on one. */
function flagOf(xmp: XmpDocument): Flag | null {
  const stated = SPELLINGS.flatMap(([property, picked, rejected]): Flag[] => {
    const text = xmp.items(property)?.[0]?.trim().toLowerCase();
    if (!text) return [];
    return [text === picked.toLowerCase() ? 'picked' : text === rejected.toLowerCase() ? 'rejected' : 'none'];
  });
  if (stated.length === 0) return null;
  if (stated.every((flag) => flag === 'picked')) return 'picked';
  return stated.includes('rejected') && !stated.includes('picked') ? 'rejected' : 'none';
}

/** A flag rejects no photo that has stars, since writing the rating -1 back would erase them. */
export function withFlag(xmp: XmpDocument, rating: number | null): { rating: number | null; picked: boolean | null } {
  const flag = flagOf(xmp);
  return { rating: flag === 'rejected' && !rating ? REJECTED : rating, picked: flag && flag === 'picked' };
}

/**
 * Call it before the rating is set. A rejection is left to that alone: a flag would outlast its end in any program
 * that knows only ratings, and the photo would be trashed with the rejected.
 */
export function setFlag(xmp: XmpDocument, rating: number, picked: boolean): void {
  const flag = flagOf(xmp);
  if (picked && rating >= 0) {
    for (const [property, value] of SPELLINGS) xmp.set(property, value);
    return;
  }
  const hadStars = Number(xmp.items('xmp:Rating')?.[0]) > 0;
  const endsRejection = flag === 'rejected' && (hadStars ? rating === 0 : rating >= 0);
  if (flag === 'picked' || endsRejection) for (const [property] of SPELLINGS) xmp.remove(property);
}
