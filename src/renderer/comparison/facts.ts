import type { PhotoDetails } from '../../shared/contract/browse.ts';
import { describeDate } from '../corrections/words.ts';
import { exposureParts } from '../ui/exposure.ts';
import { foldersFromShared, formatBytes, formatExactTime, typeNames } from '../ui/format.ts';

export interface ComparedFact {
  text: string;
  /** `best` where more is better and no other has more. */
  stress?: 'differs' | 'best';
}

export type ComparedFacts = Record<'resolution' | 'size' | 'type' | 'date' | 'folder' | 'exposure', ComparedFact>;

export function factsOf(photos: PhotoDetails[]): ComparedFacts[] {
  function row(texts: string[], amounts?: number[]): ComparedFact[] {
    const differs = new Set(texts).size > 1;
    return texts.map((text, index) => {
      const isBest = amounts && amounts[index] === Math.max(...amounts);
      // One that is the same as the first photo's says nothing new.
      const isNews = index === 0 || text !== texts[0];
      return { text, stress: differs && isBest ? 'best' : differs && isNews ? 'differs' : undefined } as const;
    });
  }
  const resolution = row(
    photos.map(({ width, height }) => `${width} × ${height}`),
    photos.map(({ width, height }) => width * height),
  );
  const size = row(
    photos.map(({ bytes }) => formatBytes(bytes)),
    photos.map(({ bytes }) => bytes),
  );
  const type = row(photos.map(({ type }) => typeNames[type]));
  const date = row(
    photos.map((photo) => (photo.datePrecision === 'time' ? formatExactTime(photo.takenAt) : describeDate(photo))),
  );
  const folder = row(
    foldersFromShared(photos.map(({ path }) => path)).map((names) => names.filter(Boolean).join(' › ')),
  );
  const exposure = row(photos.map((photo) => exposureParts(photo.exposure).join(' · ') || 'No camera settings'));
  return photos.map((_, at) => ({
    resolution: resolution[at],
    size: size[at],
    type: type[at],
    date: date[at],
    folder: folder[at],
    exposure: exposure[at],
  }));
}
