import type { Face } from './contract/people.ts';
import type { Example } from './contract/similar.ts';
import { pictureUrl } from './pictures.ts';

/** A square around the face, of up to 256 pixels. */
export const faceUrl = ({ id, pictureKey }: Face): string => pictureUrl('face', id, pictureKey);

/** Stands for its person in any tray. */
export const faceExample = ({ photoId, frameId, rect }: Face): Example => ({
  source: frameId ? { outsideId: frameId } : { photoId },
  region: { rect },
  face: true,
});
