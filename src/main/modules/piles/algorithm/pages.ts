// Tells screenshots and documents from photos.
import type { FileType } from '../../../../shared/contract/browse.ts';
import type { PageKind } from '../../../../shared/contract/piles.ts';
import { hasScreenshotName, isLossless } from '../../../../shared/screenshots.ts';

export interface PageFacts {
  name: string;
  type: FileType;
  width: number;
  height: number;
  /** Stretches of type in the thumbnail. */
  print: number;
}

/** A few lines of a page reach this. Fences, keyboards and rows of windows stay below it. */
const MIN_DOCUMENT_PRINT = 120;
/** In a file of a screenshot's format, a menu or a few messages are enough. */
const MIN_SCREEN_PRINT = 30;

/** Screens of phones are taller than any paper, and those of computers lie wide. */
function hasShapeOfPaper({ width, height }: PageFacts): boolean {
  return height > 1.2 * width && height < 1.45 * width;
}

const hasShapeOfScreen = ({ width, height }: PageFacts) =>
  Math.max(width, height) >= 1.55 * Math.min(width, height) && Math.max(width, height) <= 2.4 * Math.min(width, height);

/** `hasCamera` is asked only of the few pictures that could be screenshots. */
export function pageKindOf(facts: PageFacts, hasCamera: () => boolean): PageKind | undefined {
  const isDocument = facts.print >= MIN_DOCUMENT_PRINT;
  const looksCaptured = isLossless(facts.type)
    ? facts.print >= MIN_SCREEN_PRINT && !hasShapeOfPaper(facts)
    : isDocument && hasShapeOfScreen(facts);
  if ((looksCaptured || hasScreenshotName(facts.name)) && !hasCamera()) return 'screenshots';
  return isDocument ? 'documents' : undefined;
}
