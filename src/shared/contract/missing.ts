import { id, ids, takes } from './call.ts';
import type { Change } from './organise.ts';

/** A photo whose file has gone, with the marks that wait for it. */
export interface MissingPhoto {
  id: number;
  name: string;
  /** Where it was last seen. */
  path: string;
  /** For `pictureUrl`. */
  pictureKey: string;
  /** A photo that is known only from a JSON export has none. */
  hasThumbnail: boolean;
  /** In milliseconds since 1970. */
  leftAt: number;
  /** It was moved to the trash from Tessera. */
  trashed: boolean;
  rating: number;
  favourite: boolean;
  tags: string[];
  albums: string[];
}

export const missingCalls = {
  'missing.list': takes({}).gives<MissingPhoto[]>().reads('photos', 'folders', 'marks'),
  /** Gives its marks to a photo of the library. */
  'missing.relink': takes({ id, photoId: id }).gives<Change>().edits(),
  /** Drops their marks. */
  'missing.forget': takes({ ids }).gives<Change>().edits(),
};
