import { useEffect, useRef } from 'react';
import { photoCache } from '../engine/photos.ts';
import { thumbnailCache } from '../engine/thumbnails.ts';

const PHOTOS_AHEAD = 150;
/** Thumbnails are loaded ahead so many at a time, and not in a call for each row. */
const BLOCK = 24;

/** Loads what scrolling will soon reach, so that a new row is drawn once, with its pictures. */
export function useLookAhead(ids: readonly number[], start: number, end: number): void {
  const before = useRef({ start, end });
  useEffect(() => {
    const between = (from: number, to: number) => ids.slice(Math.max(0, from), Math.max(0, to));
    photoCache.lookAhead(between(start - PHOTOS_AHEAD, end + PHOTOS_AHEAD));

    const was = before.current;
    before.current = { start, end };
    // A jump, as by the scrubber, says nothing about what comes next.
    if (start >= was.end || end <= was.start) return;
    if (end > was.end) thumbnailCache.lookAhead(between(end, (Math.floor(end / BLOCK) + 2) * BLOCK));
    else if (start < was.start) thumbnailCache.lookAhead(between((Math.ceil(start / BLOCK) - 2) * BLOCK, start));
  }, [ids, start, end]);
}
