import type { filesCalls } from '../../../shared/contract/files.ts';
import { getPhotos } from '../../library/listing.ts';
import { stacksToRemove } from '../../library/stacks.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { deletePreset, exportChoices, rememberExport, savePreset } from './export/presets.ts';
import { summariseExport } from './export/summary.ts';
import { trashPhotos } from './trash.ts';

export function filesHandlers(context: EngineContext): HandlersOf<typeof filesCalls> {
  const { db } = context;
  return {
    'files.export': async (request, task) =>
      (await import('./export/exportPhotos.ts')).exportPhotos(context, request, task),
    'exports.summary': ({ ids, oldestFirst }) => summariseExport(db, ids, oldestFirst),
    'exports.choices': () => exportChoices(db),
    'exports.remember': ({ folder, options }) => rememberExport(db, folder, options),
    'exports.savePreset': ({ name, options }) => savePreset(db, name, options),
    'exports.deletePreset': ({ name }) => deletePreset(db, name),

    'files.trashedWith'({ ids }) {
      const members = getPhotos(
        db,
        stacksToRemove(db, ids).flatMap((stack) => stack.slice(1)),
      );
      const videos = members.filter(({ kind }) => kind === 'video').length;
      return { raws: members.length - videos, videos };
    },

    'files.trash': ({ ids }, task) => trashPhotos(context, stacksToRemove(db, ids), task),
  };
}
