import type { Face } from '../../shared/contract/people.ts';
import { askedStarts } from '../video/state.ts';
import { openViewer } from '../viewer/state.ts';

/** Opens the viewer on a face's photo, or its moment of a video, among the photos of the others. */
export function viewFace(face: Face, among: Face[]): void {
  for (const { photoId, at } of [...among, face]) if (at !== null) askedStarts.set(photoId, at);
  openViewer([...new Set(among.map(({ photoId }) => photoId))], face.photoId);
}
