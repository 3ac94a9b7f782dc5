import type { CallName } from '../../shared/contract/index.ts';
import type { EngineContext, Handlers } from './context.ts';
import { duplicatesHandlers } from './duplicates/handlers.ts';
import { exampleHandlers } from './examples/handlers.ts';
import { fileHandlers } from './library/files.ts';
import { folderHandlers } from './library/folders.ts';
import { libraryHandlers } from './library/handlers.ts';
import { missingHandlers } from './library/missing.ts';
import { photoHandlers } from './library/photos.ts';
import { modelHandlers } from './models/handlers.ts';
import { organiseHandlers } from './organise/handlers.ts';
import { searchHandlers } from './organise/searches.ts';
import { spatialHandlers } from './spatial/handlers.ts';

export function allHandlers(context: EngineContext): Handlers<CallName> {
  return {
    ...exampleHandlers(context),
    ...duplicatesHandlers(context),
    ...modelHandlers(context),
    ...spatialHandlers(context),
    ...libraryHandlers(context),
    ...folderHandlers(context),
    ...missingHandlers(context),
    ...photoHandlers(context),
    ...fileHandlers(context),
    ...organiseHandlers(context),
    ...searchHandlers(context),
  };
}
