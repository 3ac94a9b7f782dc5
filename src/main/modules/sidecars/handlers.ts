import type { sidecarsCalls } from '../../../shared/contract/sidecars.ts';
import { withPairedRaws } from '../../library/listing.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { photosWorthASidecar } from './staleSidecars.ts';
import { sidecarWriter } from './writer.ts';

export function sidecarsHandlers(context: EngineContext): HandlersOf<typeof sidecarsCalls> {
  const { db } = context;
  const write = sidecarWriter(context);
  return { 'sidecars.write': ({ ids }) => write(ids ? withPairedRaws(db, ids) : photosWorthASidecar(db)) };
}
