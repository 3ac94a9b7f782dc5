// Pictures from outside the library, and saved searches.

import { z } from 'zod';
import { MAX_UPLOAD_BASE64 } from '../limits.ts';
import { type filter, filterInput } from './browse.ts';
import { id, name, path, takes } from './call.ts';
import { canvasQuery, colourQuery } from './canvas.ts';
import type { Change } from './organise.ts';
import { type Source, source } from './query.ts';
import { layoutQuery, patternQuery, subimageQuery } from './regions.ts';
import { examplesQuery } from './similar.ts';

/** Any search. Its kind names the call that runs it: `search.<kind>`. */
export const search = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('examples'), query: examplesQuery }),
  z.strictObject({ kind: z.literal('layout'), query: layoutQuery }),
  z.strictObject({ kind: z.literal('pattern'), query: patternQuery }),
  z.strictObject({ kind: z.literal('subimage'), query: subimageQuery }),
  z.strictObject({ kind: z.literal('colour'), query: colourQuery }),
  z.strictObject({ kind: z.literal('canvas'), query: canvasQuery }),
]);
export type Search = z.input<typeof search>;

export interface SavedSearch {
  id: number;
  name: string;
  search: z.output<typeof search>;
  filter: z.output<typeof filter>;
}

export interface PictureInfo {
  source: Source;
  name: string;
  width: number;
  height: number;
}

export const searchesCalls = {
  /** A path that is a photo of the library gives that photo. */
  'pictures.import': takes({
    file: z.union([
      z.strictObject({ path }),
      z.strictObject({ name: z.string().max(1000), base64: z.string().max(MAX_UPLOAD_BASE64) }),
    ]),
  })
    .gives<PictureInfo>()
    .acts(),
  'pictures.get': takes({ source }).gives<PictureInfo>().reads(),

  /** A folder that has moved is followed. */
  'searches.list': takes({}).gives<SavedSearch[]>().reads('searches', 'photos', 'folders'),
  /** With an id, replaces that saved search. */
  'searches.save': takes({ id: id.optional(), name, search, filter: filterInput })
    .gives<Change & { id: number }>()
    .edits(),
  'searches.delete': takes({ id }).gives<Change>().edits(),
};
