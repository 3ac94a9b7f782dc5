import type { Source } from './contract/query.ts';

/** The pictures that a query names as its examples, wherever it has them. */
export function sourcesIn(part: unknown): Source[] {
  if (typeof part !== 'object' || part === null) return [];
  return 'photoId' in part || 'outsideId' in part ? [part as Source] : Object.values(part).flatMap(sourcesIn);
}
