import { type CSSProperties, type KeyboardEvent, type MouseEvent, useState } from 'react';
import { toHex } from '../../shared/colours.ts';
import { clamp, type Point } from '../region/editing.ts';
import { arrowSteps } from '../region/gestures.ts';
import type { PictureView } from '../search/picture/usePicture.ts';
import { readPixels } from '../ui/readPixels.ts';
import { toastError } from '../ui/toast.tsx';
import styles from './Colours.module.css';

const SAMPLE_SIDE = 384;
const KEY_STEP = 0.025;

/** The mean of three by three pixels, since one alone is mostly noise. */
async function colourAt(url: string, point: Point): Promise<string> {
  const rgba = await readPixels(url, SAMPLE_SIDE);
  const [x, y] = point.map((fraction) => clamp(Math.floor(fraction * SAMPLE_SIDE), 1, SAMPLE_SIDE - 2));
  const pixels = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => (y + down) * SAMPLE_SIDE + x + across));
  const mean = (channel: number) => pixels.reduce((sum, pixel) => sum + rgba[4 * pixel + channel], 0) / pixels.length;
  return toHex([mean(0), mean(1), mean(2)]);
}

/** A photo from which a click takes a colour. */
export function Eyedropper({ picture, onPick }: { picture: PictureView; onPick(colour: string): void }) {
  const [[x, y], setPoint] = useState<Point>([0.5, 0.5]);
  function onClick({ currentTarget, clientX, clientY, detail }: MouseEvent) {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    const point: Point = detail === 0 ? [x, y] : [(clientX - left) / width, (clientY - top) / height];
    setPoint(point);
    colourAt(picture.thumbnail, point).then(onPick, toastError);
  }
  function onKeyDown(event: KeyboardEvent) {
    const step = arrowSteps[event.key];
    if (!step) return;
    event.preventDefault();
    setPoint([clamp(x + step[0] * KEY_STEP), clamp(y + step[1] * KEY_STEP)]);
  }
  return (
    <button
      type="button"
      className={styles.eyedropper}
      style={{ '--aspect': picture.aspect, '--x': x, '--y': y } as CSSProperties}
      aria-label={`Take a colour from ${picture.name}`}
      aria-description="Arrow keys move the eyedropper."
      onClick={onClick}
      onKeyDown={onKeyDown}
    >
      <img src={picture.thumbnail} alt="" draggable={false} />
    </button>
  );
}
