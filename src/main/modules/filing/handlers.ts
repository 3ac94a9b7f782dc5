import type { filingCalls } from '../../../shared/contract/filing.ts';
import { TesseraError } from '../../../shared/errors.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { assertName } from './directories.ts';
import { deleteFolder, makeFolder, moveFolder } from './folders.ts';
import { Listings } from './listings.ts';
import { movePhotos, putBack, renamePhotos } from './photos.ts';
import { lastMoves } from './records.ts';
import { gatherShots } from './shots.ts';
import { undoably } from './undoable.ts';
import { planRenaming, previewOf } from './wishes.ts';

export function filingHandlers(context: EngineContext): HandlersOf<typeof filingCalls> {
  const { db } = context;
  return {
    'filing.preview'({ ids, limit, ...renaming }) {
      const listings = new Listings(db);
      const { shots, failures } = gatherShots(db, ids, listings);
      try {
        return { ...previewOf(planRenaming(shots, renaming, listings), limit), failures };
      } catch (error) {
        if (!(error instanceof TesseraError)) throw error;
        return { ...previewOf([], 0), failures, problem: error.message };
      }
    },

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
