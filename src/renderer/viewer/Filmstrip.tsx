import { Play } from 'lucide-react';
import { memo, useRef, useState } from 'react';
import { CullMarks } from '../culling/badges.tsx';
import { usePhoto } from '../engine/photos.ts';
import { Thumbnail } from '../grid/Thumbnail.tsx';
import { useSize } from '../ui/useSize.ts';
import { matchedFrameOf } from '../video/matchedFrames.tsx';
import { showInViewer } from './state.ts';
import styles from './Viewer.module.css';

const PITCH = 60;

const Frame = memo(function Frame({ id, offset, current }: { id: number; offset: number; current: boolean }) {
  const photo = usePhoto(id);
  return (
    <button
      type="button"
      tabIndex={-1}
      aria-label={photo?.name ?? 'Loading'}
      aria-current={current}
      data-rejected={(photo && photo.rating < 0) || undefined}
      style={{ translate: Math.round(offset * PITCH) }}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => showInViewer(id)}
    >
      <Thumbnail photo={photo} frameId={matchedFrameOf(id)?.frameId} />
      {photo?.kind === 'video' && <Play className={styles.isVideo} size={11} fill="currentColor" />}
      <span className={styles.cullMarks}>{photo && <CullMarks photo={photo} />}</span>
    </button>
  );
});

/** Centred on the photo on show, until the wheel moves it. */
export function Filmstrip({ ids, index }: { ids: readonly number[]; index: number }) {
  const strip = useRef<HTMLElement>(null);
  const half = useSize(strip).width / PITCH / 2;
  const [wheeled, setWheeled] = useState({ index, centre: index });
  const confine = (centre: number) =>
    ids.length < 2 * half ? (ids.length - 1) / 2 : Math.min(ids.length - half - 0.4, Math.max(half - 0.6, centre));
  const centre = confine(wheeled.index === index ? wheeled.centre : index);
  const start = Math.max(0, Math.floor(centre - half) - 1);
  return (
    <nav
      ref={strip}
      className={styles.filmstrip}
      aria-label="Filmstrip"
      onWheel={({ deltaX, deltaY }) => setWheeled({ index, centre: centre + (deltaX + deltaY) / PITCH })}
    >
      {ids.slice(start, Math.ceil(centre + half) + 2).map((id, position) => (
        <Frame key={id} id={id} offset={start + position - centre} current={start + position === index} />
      ))}
    </nav>
  );
}
