// Which picture of a photo the viewer shows, and making that before the viewer opens.
import pLimit from 'p-limit';
import { useEffect } from 'react';
import type { Photo } from '../../shared/contract/browse.ts';
import { type PictureKind, previewKindFor } from '../../shared/pictures.ts';
import { photoCache, photoUrl } from '../engine/photos.ts';
import { onPointerDwell, onSelectionDwell } from '../navigation/dwell.ts';
import { usePreferences } from '../navigation/preferences.ts';
import { useViewer } from './state.ts';
import { fitted } from './zoom.ts';

/** A preview may be enlarged by this much, which the eye does not see. */
const MAX_ENLARGEMENT = 1.05;
/** What the viewer's style sheet leaves out of the window: its bar and filmstrip, and its details. */
const BARS_HEIGHT = 124;
const DETAILS_WIDTH = 300;

/** A HEIC has to be encoded again for the window, which at the size of the screen takes a quarter of the time. */
export function kindToShow({ type }: Photo, scale: number): PictureKind {
  const needed = scale / MAX_ENLARGEMENT;
  return type === 'heic' && needed <= 0.5 ? previewKindFor(needed) : 'full';
}

/** Leaves the other workers to what the user does ask for. */
const inTurn = pLimit(1);

/** The window decodes the other types itself, and soon enough. */
const isSlowToOpen = ({ type, online }: Photo) => online && (type === 'heic' || type === 'raw');

function prepare(id: number): void {
  const photo = photoCache.get(id);
  if (!photo || !isSlowToOpen(photo) || useViewer.getState().ids) return;
  const beside = usePreferences.getState().viewerDetails ? DETAILS_WIDTH : 0;
  const { scale } = fitted(photo, { width: innerWidth - beside, height: innerHeight - BARS_HEIGHT });
  const src = photoUrl(photo, kindToShow(photo, scale * devicePixelRatio));
  inTurn.clearQueue();
  // A failure will be met again, and shown, if the user opens it.
  inTurn(() =>
    Object.assign(new Image(), { src })
      .decode()
      .catch(() => {}),
  );
}

export function usePreparedPhotos(): void {
  useEffect(() => onSelectionDwell(prepare), []);
  useEffect(() => onPointerDwell(prepare), []);
}
