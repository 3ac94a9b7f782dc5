import type { OtherFiles } from './contract/ingest.ts';
import { counted } from './plural.ts';

const MAX_EXTENSIONS = 8;

/** Tells of the files that an import leaves on the card, if there are any. */
export function describeOtherFiles({ count, extensions }: OtherFiles): string | undefined {
  if (count === 0) return undefined;
  const named = extensions.length > MAX_EXTENSIONS ? [...extensions.slice(0, MAX_EXTENSIONS), '…'] : extensions;
  return `Not imported: ${counted(count, 'other file')}${named.length > 0 ? ` (${named.join(', ')})` : ''}`;
}
