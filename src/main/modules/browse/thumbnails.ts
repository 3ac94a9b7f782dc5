import { readFileSync } from 'node:fs';
import type { InlineThumbnail } from '../../../shared/contract/browse.ts';
import type { EngineContext } from '../context.ts';

/** Read in one turn, so that they wait behind no indexing. */
export function readThumbnails({ pictures }: EngineContext, ids: readonly number[]): InlineThumbnail[] {
  return ids.flatMap((id) => {
    try {
      const { key, thumbnail } = pictures.resolve({ photoId: id });
      return { id, pictureKey: key, dataUrl: `data:image/jpeg;base64,${readFileSync(thumbnail, 'base64')}` };
    } catch {
      // The window then asks at the thumbnail's own address, which makes it again or says what is wrong.
      return [];
    }
  });
}
