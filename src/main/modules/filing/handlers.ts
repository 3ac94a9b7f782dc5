import type { filingCalls } from '../../../shared/contract/filing.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { assertName } from './directories.ts';
import { deleteFolder, makeFolder, moveFolder } from './folders.ts';
import { movePhotos, putBack, renamePhotos } from './photos.ts';
import { previewer } from './preview.ts';
import { lastMoves } from './records.ts';
import { undoably } from './undoable.ts';

export function filingHandlers(context: EngineContext): HandlersOf<typeof filingCalls> {
  const { db } = context;
  return {
    'filing.preview': previewer(db),

    'filing.rename': ({ ids, ...renaming }, task) =>
      undoably(context, task, () => renamePhotos(context, task, ids, renaming)),

    'filing.move': ({ ids, to }, task) => undoably(context, task, () => movePhotos(context, task, ids, to)),

    'filing.putBack': (_, task) => undoably(context, task, () => putBack(context, task, lastMoves(db))),

    'filing.makeFolder'({ parent, name }, task) {
      assertName(name);
      return undoably(context, task, () => makeFolder(context, parent, name));
    },

    'filing.renameFolder'({ folder, name }, task) {
      assertName(name);
      return undoably(context, task, () => moveFolder(context, task, folder, { name }));
    },

    'filing.moveFolder': ({ folder, to }, task) =>
      undoably(context, task, () => moveFolder(context, task, folder, { into: to })),

    'filing.deleteFolder': ({ folder }, task) => undoably(context, task, () => deleteFolder(context, folder)),
  };
}
