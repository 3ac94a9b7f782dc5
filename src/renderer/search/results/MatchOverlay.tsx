import type { CSSProperties } from 'react';
import type { Match, Rect } from '../../../shared/contract/query.ts';
import type { PatternQuery } from '../../../shared/contract/regions.ts';
import { PartOutlines } from '../../canvas/PartOutlines.tsx';
import { usePhoto } from '../../engine/photos.ts';
import { MatchCrop } from '../../region/MatchCrop.tsx';
import { Shape } from '../../region/Shape.tsx';
import { useCloseOutline } from '../../region/useCloseOutline.ts';
import { percent } from '../percent.ts';
import { usePicture } from '../picture/usePicture.ts';
import styles from './Results.module.css';

const BARS = [0, 0.25, 0.5, 0.7];

/** A tile crops the longest photos. These are drawn again, shifted to where the match is. */
const isCropped = (aspect: number) => aspect > 4 || aspect < 0.45;

function Outline({ id, rect, parts }: { id: number; rect: Rect; parts: Rect[] }) {
  const picture = usePicture({ photoId: id });
  if (!picture) return null;
  const [x, y, width, height] = rect;
  const style = { '--aspect': picture.aspect, '--x': x + width / 2, '--y': y + height / 2 } as CSSProperties;
  return (
    <div className={styles.window}>
      <div style={style}>
        {isCropped(picture.aspect) && <img src={picture.thumbnail} alt="" draggable={false} />}
        <Shape rects={parts} at={rect} />
      </div>
    </div>
  );
}

interface Props {
  match: Match;
  parts: Rect[];
  asCrop?: boolean;
  /** The query, where a closer look can improve on the match's rectangle. */
  roughFor?: PatternQuery;
}

function MatchedArea({ match, parts, asCrop, roughFor }: Props) {
  const { id } = match;
  const photo = usePhoto(id);
  // Of a video's frame there is only the thumbnail.
  const isStill = photo?.kind === 'photo';
  const rect = useCloseOutline(match, isStill ? roughFor : undefined);
  if (!rect) return null;
  return asCrop && isStill ? <MatchCrop photo={photo} rect={rect} /> : <Outline id={id} rect={rect} parts={parts} />;
}

/** How strong a match is, and where in the photo the `parts` that were searched for lie. */
export function MatchOverlay(props: Props) {
  const { id, strength, rect, rects } = props.match;
  return (
    <>
      {rect && <MatchedArea {...props} />}
      {rects && <PartOutlines id={id} rects={rects} />}
      <span className={styles.strength} title={`Match strength ${percent(strength)}`}>
        {BARS.map((threshold) => (
          <i key={threshold} data-lit={strength >= threshold || undefined} />
        ))}
      </span>
    </>
  );
}
