// Among results, a video stands for its frame that matched: that is what shows, opens and serves as an example.
import { createContext, type ReactNode, useEffect, useMemo } from 'react';
import type { Match, Source } from '../../shared/contract/query.ts';

export interface MatchedFrame {
  at: number;
  /** Absent for the poster. */
  frameId?: string;
}

type Frames = ReadonlyMap<number, MatchedFrame>;
const NONE: Frames = new Map();

export const MatchedFramesContext = createContext(NONE);

/** Of the lists on show. Two are, while methods are compared. */
const shown = new Set<Frames>();

export function MatchedFrames({ matches, children }: { matches: Match[]; children: ReactNode }) {
  const frames: Frames = useMemo(
    () => new Map(matches.flatMap(({ id, at, frameId }) => (at === undefined ? [] : [[id, { at, frameId }]]))),
    [matches],
  );
  useEffect(() => {
    shown.add(frames);
    return () => void shown.delete(frames);
  }, [frames]);
  return <MatchedFramesContext value={frames}>{children}</MatchedFramesContext>;
}

export const matchedFrameOf = (id: number): MatchedFrame | undefined =>
  [...shown].find((frames) => frames.has(id))?.get(id);

/** The picture that an item's tile shows. */
export function shownSource(photoId: number): Source {
  const outsideId = matchedFrameOf(photoId)?.frameId;
  return outsideId ? { outsideId } : { photoId };
}
