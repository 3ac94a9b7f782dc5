import { CircleDotDashed, Heart, Play, TriangleAlert, Unplug } from 'lucide-react';
import { memo, type ReactNode, use } from 'react';
import type { Photo } from '../../shared/contract/browse.ts';
import { pictureUrl } from '../../shared/pictures.ts';
import { formatDuration, formatTime } from '../../shared/videoTime.ts';
import { CullMarks, describeFrame, StackBadge } from '../culling/badges.tsx';
import { useStackOf } from '../culling/stacks.ts';
import { usePhoto } from '../engine/photos.ts';
import { classes, countOf } from '../ui/format.ts';
import { type MatchedFrame, MatchedFramesContext } from '../video/matchedFrames.tsx';
import { HoverPreview } from '../video/VideoPreview.tsx';
import type { Box } from './layout.ts';
import { SharpThumbnail } from './Thumbnail.tsx';
import styles from './Tile.module.css';

interface Props extends Box {
  elementId: string;
  id: number;
  index: number;
  count: number;
  selected: boolean;
  focused: boolean;
  overlay?(id: number, index: number): ReactNode;
}

function describe(
  { favourite, rating, picked, label, online, damaged, coverOf, duration, live }: Photo,
  frame?: MatchedFrame,
  inStack?: string,
): string | undefined {
  const rated = rating < 0 ? 'rejected' : rating > 0 && countOf(rating, 'star');
  const traits = [
    duration !== null && `video of ${formatDuration(duration)}`,
    frame && `matches at ${formatTime(frame.at)}`,
    live && 'Live Photo',
    favourite && 'favourite',
    picked && 'picked',
    rated,
    label && `${label} label`,
    inStack,
    coverOf.includes('raw') && 'with a RAW file',
    !online && 'offline',
    damaged && 'damaged',
  ];
  return traits.filter(Boolean).join(', ') || undefined;
}

function Badges({ photo, frame }: { photo: Photo; frame?: MatchedFrame }) {
  const { favourite, rating, online, damaged, coverOf, type } = photo;
  const raw = coverOf.includes('raw') ? '+RAW' : type === 'raw' && 'RAW';
  const length =
    photo.duration === null
      ? undefined
      : `${frame ? `${formatTime(frame.at)} / ` : ''}${formatDuration(photo.duration)}`;
  return (
    <>
      {(favourite || rating !== 0 || photo.picked || photo.label) && (
        <span className={styles.marks} data-stars={rating > 0 ? '★'.repeat(rating) : undefined} aria-hidden>
          <CullMarks photo={photo} />
          {favourite && <Heart size={11} fill="currentColor" />}
        </span>
      )}
      {(!online || damaged || raw || length || photo.live) && (
        <span className={styles.state} data-raw={raw || undefined} data-length={length} aria-hidden>
          {!online && <Unplug size={11} />}
          {damaged && <TriangleAlert size={11} />}
          {photo.live && <CircleDotDashed size={12} />}
          {length && <Play size={9} fill="currentColor" />}
        </span>
      )}
    </>
  );
}

export const Tile = memo(function Tile({ elementId, id, index, count, selected, focused, overlay, ...box }: Props) {
  const photo = usePhoto(id);
  const frame = use(MatchedFramesContext).get(id);
  const stack = useStackOf(id);
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the listbox keeps the focus and names its active option
    <div
      id={elementId}
      role="option"
      className={classes(styles.tile, focused && styles.focused)}
      style={box}
      aria-label={photo?.name ?? 'Loading'}
      aria-description={photo && describe(photo, frame, stack && describeFrame(stack, id))}
      aria-selected={selected}
      aria-posinset={index + 1}
      aria-setsize={count}
      data-index={index}
      data-focused={focused || undefined}
      data-rejected={(photo && photo.rating < 0) || undefined}
      draggable
    >
      {frame?.frameId && (
        <img className={styles.picture} src={pictureUrl('example', frame.frameId)} alt="" draggable={false} />
      )}
      {photo && !frame?.frameId && <SharpThumbnail photo={photo} width={box.width} height={box.height} />}
      {(photo?.kind === 'video' || photo?.live) && <HoverPreview photo={photo} from={frame?.at} />}
      {photo && <Badges photo={photo} frame={frame} />}
      {stack && <StackBadge stack={stack} id={id} />}
      {overlay?.(id, index)}
    </div>
  );
});
