import { useEffect, useRef } from 'react';
import type { CanvasPart } from '../../shared/contract/canvas.ts';
import { PAINT_SIDE } from '../../shared/limits.ts';
import { decodePaint } from '../../shared/paint.ts';
import { relativeTo, WHOLE } from '../../shared/regions.ts';
import { rectStyle } from '../region/gestures.ts';
import { usePicture } from '../search/picture/usePicture.ts';
import styles from './Canvas.module.css';

/** Its photo's name, or its number among the paint. */
export function usePartName(part: CanvasPart, parts: readonly CanvasPart[]): string {
  const picture = usePicture('source' in part ? part.source : undefined);
  if ('source' in part) return picture?.name ?? 'A missing photo';
  return `Paint ${parts.filter((other) => 'paint' in other).indexOf(part) + 1}`;
}

/** What a part shows, stretched to fill the parent. */
export function PartPicture({ part }: { part: CanvasPart }) {
  const picture = usePicture('source' in part ? part.source : undefined);
  const canvas = useRef<HTMLCanvasElement>(null);
  const paint = 'paint' in part ? part.paint : undefined;
  useEffect(() => {
    if (paint) canvas.current?.getContext('2d')?.putImageData(new ImageData(decodePaint(paint), PAINT_SIDE), 0, 0);
  }, [paint]);
  const style = rectStyle(relativeTo(part.rect, WHOLE));
  return (
    <span className={styles.cutout}>
      {paint && <canvas ref={canvas} width={PAINT_SIDE} height={PAINT_SIDE} style={style} />}
      {picture && <img src={picture.thumbnail} alt="" draggable={false} style={style} />}
    </span>
  );
}
