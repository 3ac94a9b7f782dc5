import { type MouseEvent, type RefObject, useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Photo } from '../../shared/contract/browse.ts';
import { pictureUrl } from '../../shared/pictures.ts';
import { photoUrl, usePhoto } from '../engine/photos.ts';
import { useThumbnail } from '../engine/thumbnails.ts';
import { FaceLayer } from '../people/FaceLayer.tsx';
import { ObjectOverlay } from '../region/objects/ObjectOverlay.tsx';
import { usePixelRatio } from '../ui/usePixelRatio.ts';
import { matchedFrameOf } from '../video/matchedFrames.tsx';
import { togglePlaying, usePlayer } from '../video/state.ts';
import { ViewerVideo } from '../video/ViewerVideo.tsx';
import { LiveMovie } from './LiveMovie.tsx';
import { kindToShow } from './prepare.ts';
import type { Zooming } from './useZoom.ts';
import styles from './Viewer.module.css';
import { fitted, type Size, type Zoom } from './zoom.ts';

/** Long enough that a held arrow key does not ask for every original that it passes. */
const DEBOUNCE_MS = 70;
/** A step that comes later than this after the last is no held key, and waits for nothing. */
const PAUSE_MS = 250;

let lastStepAt = -PAUSE_MS;

function delayOfStep(): number {
  const pause = performance.now() - lastStepAt;
  lastStepAt += pause;
  return pause < PAUSE_MS ? DEBOUNCE_MS : 0;
}

/** A frame that waited for the decoding of more would be felt as a stall. */
const MAX_PIXELS_IN_FRAME = 25_000_000;

/** A picture that is awaited is left to its frame, which decodes it for the size on screen in half the time. */
async function readyToPaint(image: HTMLImageElement, isAwaited: boolean): Promise<void> {
  if (isAwaited && image.naturalWidth * image.naturalHeight <= MAX_PIXELS_IN_FRAME) return;
  // Decoding is refused for a picture too large to keep in memory, which still paints.
  await image.decode().catch(() => {});
}

function caveat(photo: Photo, failed: boolean): string | undefined {
  // The player's controls lie there, and it says for itself what goes wrong.
  if (photo.kind === 'video') return undefined;
  if (!photo.online) return 'This photo is offline, so this is only its preview. Connect its drive to see it in full.';
  if (failed) return 'The file could not be read, so this is only its preview.';
  return photo.damaged ? 'The file is damaged. This is as much as can be read.' : undefined;
}

interface ZoomedPhotoProps {
  id: number;
  pane: Size;
  /** Only the photo on show has one. Its neighbours load unseen. */
  zoom?: Zoom;
  /** The zoom stays from one photo to the next, so the neighbours are needed in full too. */
  isZoomed: boolean;
  mayLoad: boolean;
  onComplete(id: number): void;
  /** Says whether a note lies on the photo on show. */
  onNoted(isNoted: boolean): void;
}

/** The thumbnail at once, and the original over it when that is ready. */
function ZoomedPhoto({ id, pane, zoom, isZoomed, mayLoad, onComplete, onNoted }: ZoomedPhotoProps) {
  const photo = usePhoto(id);
  const thumbnail = useThumbnail(photo);
  const [asked, setAsked] = useState(false);
  const [outcome, setOutcome] = useState<{ url: string; failed: boolean; pictureKey?: string }>();
  const pixelRatio = usePixelRatio();
  const kind = photo && !isZoomed ? kindToShow(photo, fitted(photo, pane).scale * pixelRatio) : 'full';
  const url = photo?.online && photo.kind === 'photo' ? photoUrl(photo, kind) : undefined;
  const isComplete = photo !== undefined && (url === undefined || outcome?.url === url);
  const isShown = zoom !== undefined;
  const failed = isComplete && outcome?.failed === true;
  const note = isShown && photo && caveat(photo, failed);

  useEffect(() => {
    if (!mayLoad) return;
    const timer = setTimeout(() => setAsked(true), isShown ? delayOfStep() : DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [mayLoad, isShown]);
  useEffect(() => {
    if (isShown && isComplete) onComplete(id);
  }, [isShown, isComplete, onComplete, id]);
  useEffect(() => {
    if (isShown) onNoted(Boolean(note));
  }, [isShown, note, onNoted]);

  if (!photo) return null;
  const { scale, x, y } = zoom ?? fitted(photo, pane);
  const [width, height] = [Math.max(1, photo.width * scale), Math.max(1, photo.height * scale)];
  const box = { width, height, left: pane.width / 2 - x * width, top: pane.height / 2 - y * height };
  const frameId = matchedFrameOf(id)?.frameId;
  // What was decoded for another zoom stays on show until this has been.
  const earlier = !isComplete && outcome?.pictureKey === photo.pictureKey ? outcome.url : undefined;
  return (
    <>
      <div className={styles.picture} style={box} data-shown={isShown || undefined} aria-hidden={!isShown}>
        <img
          src={frameId ? pictureUrl('example', frameId) : (thumbnail ?? photoUrl(photo))}
          alt={url && asked && !failed ? '' : photo.name}
          draggable={false}
        />
        {earlier && <img key={earlier} src={earlier} alt="" draggable={false} />}
        {url && asked && !failed && (
          <img
            key={url}
            src={url}
            alt={photo.name}
            decoding="sync"
            draggable={false}
            data-loading={!isComplete || undefined}
            data-magnified={scale * pixelRatio > 2.5 && scale > 2 ? true : undefined}
            onError={() => setOutcome({ url, failed: true })}
            onLoad={async ({ currentTarget }) => {
              await readyToPaint(currentTarget, isShown);
              setOutcome({ url, failed: false, pictureKey: photo.pictureKey });
            }}
          />
        )}
        {isShown && !isZoomed && photo.kind === 'photo' && <ObjectOverlay photoId={id} pictureKey={photo.pictureKey} />}
        {isShown && photo.kind === 'video' && <ViewerVideo key={`${photo.pictureKey} ${photo.online}`} photo={photo} />}
        {isShown && !isZoomed && photo.live && photo.online && <LiveMovie key={`live ${photo.pictureKey}`} id={id} />}
      </div>
      {isShown && photo.kind === 'photo' && <FaceLayer photoId={id} box={box} />}
      {note && <p className={styles.caveat}>{note}</p>}
      {isShown && !isComplete && <p className={styles.loading}>Loading the full photo…</p>}
    </>
  );
}

interface Props {
  ref: RefObject<HTMLDivElement | null>;
  size: Size;
  id: number;
  neighbours: number[];
  zooming: Zooming;
  /** The photo whose original has last arrived, or failed to. */
  completed: number | undefined;
  onComplete(id: number): void;
  onNoted: ZoomedPhotoProps['onNoted'];
  onContextMenu(event: MouseEvent): void;
}

export function PhotoPane(props: Props) {
  const { ref, size, id, neighbours, zooming, completed, onComplete, onNoted, onContextMenu } = props;
  const { player } = usePlayer();
  const grabbed = useRef({ clientX: 0, clientY: 0 });

  function fromCentre({ clientX, clientY }: { clientX: number; clientY: number }): [number, number] {
    const { left = 0, top = 0 } = ref.current?.getBoundingClientRect() ?? {};
    return [clientX - left - size.width / 2, clientY - top - size.height / 2];
  }

  // A pinch arrives as a wheel event with Ctrl, which only a listener that is not passive keeps from zooming the page.
  const onWheel = useEffectEvent((event: WheelEvent) => {
    event.preventDefault();
    const strength = event.ctrlKey && Math.abs(event.deltaY) < 50 ? 0.01 : 0.002;
    zooming.scaleBy(Math.exp(-event.deltaY * strength), ...fromCentre(event));
  });
  useEffect(() => {
    const listening = new AbortController();
    ref.current?.addEventListener('wheel', (event) => onWheel(event), { passive: false, signal: listening.signal });
    return () => listening.abort();
  }, [ref]);

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the viewer has the keys
    // biome-ignore lint/a11y/noStaticElementInteractions: each gesture has a button and a key too
    <div
      ref={ref}
      className={styles.pane}
      data-pane
      data-zoomed={!zooming.isFitted || undefined}
      onContextMenu={onContextMenu}
      onClick={() => player?.playback && zooming.isFitted && togglePlaying(player)}
      onDoubleClick={(event) => zooming.toggle(...fromCentre(event))}
      onPointerDown={(event) => {
        grabbed.current = event;
        if (event.button === 0) event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => {
        if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
        zooming.pan(event.clientX - grabbed.current.clientX, event.clientY - grabbed.current.clientY);
        grabbed.current = event;
      }}
    >
      {[...new Set([id, ...neighbours])]
        .sort((a, b) => a - b)
        .map((each) => (
          <ZoomedPhoto
            key={each}
            id={each}
            pane={size}
            zoom={each === id ? zooming.zoom : undefined}
            isZoomed={!zooming.isFitted}
            mayLoad={each === id || completed === id}
            onComplete={onComplete}
            onNoted={onNoted}
          />
        ))}
    </div>
  );
}
