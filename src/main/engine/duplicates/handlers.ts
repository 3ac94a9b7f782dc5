import type { duplicateCalls } from '../../../shared/contract/duplicates.ts';
import { counted } from '../../../shared/plural.ts';
import { keepTogether } from '../../library/keptTogether.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import type { Finder } from './finder.ts';
import { oneAtATime } from './oneAtATime.ts';
import { type Offered, resolve, resolveExact } from './resolve.ts';

export function duplicatesHandlers(context: EngineContext): HandlersOf<typeof duplicateCalls> {
  const { db, history } = context;
  let finder: Finder | undefined;
  // A search gives way to other calls while it uses the finder's stores.
  const searching = oneAtATime();
  // Two at once could each trash the photo that the other keeps.
  const trashing = oneAtATime();
  const offered: Offered = new Map();

  return {
    'duplicates.find': ({ filter, kinds }) =>
      searching(async () => {
        const start = performance.now();
        finder ??= new (await import('./finder.ts')).Finder(context);
        const groups = (await finder.find(filter)).filter(({ kind }) => kinds.includes(kind));
        for (const { ids } of groups) for (const id of ids) offered.set(id, finder.hashOf(id));
        return { groups, ms: performance.now() - start };
      }),

    'duplicates.keepAll': ({ ids }) =>
      history.edit(['marks'], () => {
        const changed = keepTogether(db, ids);
        return { changed, label: changed === 2 ? 'Kept both photos' : `Kept all ${counted(changed)}` };
      }),

    'duplicates.resolve': (resolution) => trashing(() => resolve(context, resolution, offered)),

    'duplicates.resolveExact': ({ groups }) => trashing(() => resolveExact(context, groups)),
  };
}
