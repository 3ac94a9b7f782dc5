import type { findingCalls } from '../../../shared/contract/finding.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { nameProblem } from '../../../shared/searchNames.ts';
import { deleteSmartAlbum, listSmartAlbums, saveSmartAlbum, smartAlbumName } from '../../library/smartAlbums.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { choicesIn } from './choices.ts';
import { complete } from './complete.ts';
import { interpret } from './interpret.ts';
import { snapshots } from './snapshot.ts';

export function findingHandlers(context: EngineContext): HandlersOf<typeof findingCalls> {
  const { db, history } = context;
  const snapshot = snapshots(context);
  return {
    'filters.interpret': ({ filter }) => interpret(snapshot(), filter),
    'filters.complete': ({ filter }) => complete(snapshot(), filter),
    'filters.choices': ({ filter }) => choicesIn(snapshot(), filter),

    'smartAlbums.list': () => listSmartAlbums(db),
    'smartAlbums.save': (album) =>
      history.edit(['searches'], () => {
        const others = listSmartAlbums(db).filter(({ id }) => id !== album.id);
        const problem = nameProblem(album.name, others, 'smart album');
        if (problem) throw new TesseraError('conflict', problem);
        const oldName = album.id ? smartAlbumName(db, album.id) : album.name;
        const label =
          oldName === album.name ? `Saved the smart album ${album.name}` : `Renamed ${oldName} to ${album.name}`;
        return { id: saveSmartAlbum(db, album), changed: 1, label };
      }),
    'smartAlbums.delete': ({ id }) =>
      history.edit(['searches'], () => ({
        label: `Deleted the smart album ${smartAlbumName(db, id)}`,
        changed: deleteSmartAlbum(db, id),
      })),
  };
}
