import pLimit from 'p-limit';
import type { Filter } from '../../../shared/contract/browse.ts';
import type { DuplicateGroup, duplicatesCalls } from '../../../shared/contract/duplicates.ts';
import { counted } from '../../../shared/plural.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import type { Finder } from './finder.ts';
import { keepAsAlbums, losingFolders } from './folderAlbums.ts';
import { keepTogether } from './keptTogether.ts';
import { type Offered, resolve, resolveExact } from './resolve.ts';

export function duplicatesHandlers(context: EngineContext): HandlersOf<typeof duplicatesCalls> {
  const { db, history } = context;
  let finder: Finder | undefined;
  // A search yields to the event loop, and two must not share the finder's stores.
  const searching = pLimit(1);
  // Two at once could each trash the photo that the other keeps.
  const trashing = pLimit(1);
  const offered: Offered = { hashes: new Map(), copies: new Map() };

  let knowsCopies = false;

  const find = (
    filter: Filter,
    onlyExact = false,
    note?: (id: number, hash: string) => void,
  ): Promise<DuplicateGroup[]> =>
    searching(async () => {
      finder ??= new (await import('./finder.ts')).Finder(context);
      const groups = await finder.find(filter, onlyExact);
      knowsCopies ||= !onlyExact;
      for (const { kind, ids } of groups) {
        const copies = kind === 'copy' && new Set(ids);
        for (const id of ids) {
          note?.(id, finder.hashOf(id));
          if (copies) offered.copies.set(id, copies);
          // It was a copy of one of these, until a file was overwritten.
          else if (kind === 'similar' && ids.some((other) => other !== id && offered.copies.get(id)?.has(other)))
            offered.copies.delete(id);
        }
      }
      return groups;
    });

  return {
    async 'duplicates.find'({ filter, kinds }) {
      const start = performance.now();
      const onlyExact = kinds.every((kind) => kind === 'exact');
      const groups = await find(filter, onlyExact, (id, hash) => offered.hashes.set(id, hash));
      return { groups: groups.filter(({ kind }) => kinds.includes(kind)), ms: performance.now() - start };
    },

    async 'duplicates.prove'({ ids }) {
      const { proverOf } = await import('./prover.ts');
      return context.shared(proverOf).prove(ids, (id) => finder?.isColour(id) ?? true);
    },

    'duplicates.losingFolders': ({ groups }) => losingFolders(db, groups),

    'duplicates.keepAsAlbums': ({ folders }) =>
      history.edit(['marks'], () => ({
        changed: keepAsAlbums(db, folders),
        label:
          folders.length === 1 ? 'Kept a folder as an album' : `Kept ${counted(folders.length, 'folder')} as albums`,
      })),

    'duplicates.keepAll': ({ ids }) =>
      history.edit(['marks'], () => {
        const changed = keepTogether(db, ids);
        return { changed, label: changed === 2 ? 'Kept both photos' : `Kept all ${counted(changed)}` };
      }),

    'duplicates.resolve': (resolution) =>
      trashing(async () => {
        // An engine that has restarted under the window does not know yet which photos are copies.
        if (!knowsCopies || !offered.hashes.has(resolution.keep)) await find({});
        return resolve(context, resolution, offered);
      }),

    'duplicates.resolveExact': ({ groups }, task) => trashing(() => resolveExact(context, groups, task)),
  };
}
