import type { sidecarsCalls } from '../../../shared/contract/sidecars.ts';
import { withStackMembers } from '../../library/stacks.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { photosWorthASidecar } from './staleSidecars.ts';
import { sidecarWriter } from './writer.ts';

export function sidecarsHandlers(context: EngineContext): HandlersOf<typeof sidecarsCalls> {
  const { db } = context;
  const write = context.shared(sidecarWriter);
  return {
    'sidecars.write': ({ ids }, task) => write(ids ? withStackMembers(db, ids) : photosWorthASidecar(db), task),
  };
}
