// Which picture of a photo the viewer shows, and making that before the viewer opens.
import pLimit from 'p-limit';
import { useEffect } from 'react';
import type { Photo } from '../../shared/contract/browse.ts';
import { type PictureKind, previewKindFor } from '../../shared/pictures.ts';
import { photoCache, photoUrl } from '../engine/photos.ts';
import { onPointerDwell, onSelectionDwell } from '../navigation/dwell.ts';
import { usePreferences } from '../navigation/preferences.ts';
import { useSelection } from '../navigation/selection.ts';
import { useViewer } from './state.ts';
import { fitted } from './zoom.ts';

/** A preview may be enlarged by this much, which the eye does not see. */
const MAX_ENLARGEMENT = 1.05;
/** What the viewer's style sheet leaves out of the window: its bar and filmstrip, and its details. */
const BAR_HEIGHT = 48;
const FILMSTRIP_HEIGHT = 76;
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

/** A photo that is alone in its list has no filmstrip. */
function fittedUrlOf(photo: Photo, list?: readonly number[]): string {
  const beside = usePreferences.getState().viewerDetails ? DETAILS_WIDTH : 0;
  const below = list?.length === 1 ? 0 : FILMSTRIP_HEIGHT;
  const { scale } = fitted(photo, { width: innerWidth - beside, height: innerHeight - BAR_HEIGHT - below });
  return photoUrl(photo, kindToShow(photo, scale * devicePixelRatio));
}

function prepare(id: number): void {
  const photo = photoCache.get(id);
  if (!photo || !isSlowToOpen(photo) || useViewer.getState().ids) return;
  inTurn.clearQueue();
  // A failure will be met again, and shown, if the user opens it.
  inTurn(() =>
    Object.assign(new Image(), { src: fittedUrlOf(photo, useSelection.getState().list?.ids) })
      .decode()
      .catch(() => {}),
  );
}

/** A link sends its request at once, where an image would wait until React has rendered. */
function preload(href: string): void {
  const link = Object.assign(document.createElement('link'), { rel: 'preload', as: 'image', href });
  link.onload = link.onerror = () => link.remove();
  document.head.append(link);
}

/** The picture is then on its way while the viewer is drawn. */
const loadOnOpening = () =>
  useViewer.subscribe((now, before) => {
    const id = useSelection.getState().focus;
    if (before.ids || id === null || !now.ids?.includes(id)) return;
    const photo = photoCache.get(id);
    if (photo?.online && photo.kind === 'photo') preload(fittedUrlOf(photo, now.ids));
  });

export function usePreparedPhotos(): void {
  useEffect(() => onSelectionDwell(prepare), []);
  useEffect(() => onPointerDwell(prepare), []);
  useEffect(loadOnOpening, []);
}
