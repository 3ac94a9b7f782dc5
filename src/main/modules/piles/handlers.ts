import type { Filter } from '../../../shared/contract/browse.ts';
import type { pilesCalls } from '../../../shared/contract/piles.ts';
import { describerOf } from '../../indexing/describer.ts';
import { listPhotos } from '../../library/listing.ts';
import { coversOf } from '../../library/stacks.ts';
import { isInstalled } from '../../models/catalogue.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { namesOf } from './names.ts';
import type { SortRequest } from './sorting.ts';

/** A million photos take minutes. */
const SORTING = { timeoutMs: 30 * 60_000 };

export function pilesHandlers(context: EngineContext): HandlersOf<typeof pilesCalls> {
  const { db, derived, libraryPaths, workers } = context;

  function untagged(filter: Filter) {
    const { ids, aspects } = listPhotos(db, filter, { by: 'date', descending: true });
    const files: number[] = JSON.parse(
      db.value('SELECT json_group_array(DISTINCT photo_id) FROM photo_tags') as string,
    );
    const tagged = new Set(files.concat(coversOf(db, files)));
    return { ids: ids.filter((id) => !tagged.has(id)), aspects: aspects.filter((_, index) => !tagged.has(ids[index])) };
  }

  /** Also makes the kind's table, which the worker can only read. */
  function versionOf(kind: string): number {
    derived.table(kind);
    return describerOf(derived.describers, kind).version;
  }

  function requestFor(ids: number[]): SortRequest {
    const subject = isInstalled(libraryPaths.models, 'subject') ? versionOf('subject') : undefined;
    return { libraryPaths, ids, versions: { print: versionOf('print'), classic: versionOf('classic'), subject } };
  }

  return {
    'piles.untagged': ({ filter }) => untagged(filter),
    'piles.find': ({ filter }) => workers.run('findPiles', requestFor(untagged(filter).ids), SORTING),
    'piles.names': ({ piles }) => namesOf(context, piles),
    'piles.split': ({ ids }) => workers.run('splitPile', requestFor(ids), SORTING),
    'piles.alike': ({ ids, covers }) => workers.run('rankCovers', { ...requestFor(ids), covers }, SORTING),
  };
}
