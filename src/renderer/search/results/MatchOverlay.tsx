import type { CSSProperties } from 'react';
import type { Match, Rect } from '../../../shared/contract/query.ts';
import { Shape } from '../../region/Shape.tsx';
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

/** How strong a match is, and where in the photo the `parts` that were searched for lie. */
export function MatchOverlay({ match: { id, rect, strength }, parts }: { match: Match; parts: Rect[] }) {
  return (
    <>
      {rect && <Outline id={id} rect={rect} parts={parts} />}
      <span className={styles.strength} title={`Match strength ${percent(strength)}`}>
        {BARS.map((threshold) => (
          <i key={threshold} data-lit={strength >= threshold || undefined} />
        ))}
      </span>
    </>
  );
}
