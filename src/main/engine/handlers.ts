import type { CallName } from '../../shared/contract/index.ts';
import { photoHandlers } from '../modules/browse/handlers.ts';
import type { EngineContext, Handlers } from '../modules/context.ts';
import { duplicatesHandlers } from '../modules/duplicates/handlers.ts';
import { fileHandlers } from '../modules/files/handlers.ts';
import { folderHandlers } from '../modules/folders/handlers.ts';
import { missingHandlers } from '../modules/folders/missing.ts';
import { modelHandlers } from '../modules/models/handlers.ts';
import { organiseHandlers } from '../modules/organise/handlers.ts';
import { spatialHandlers } from '../modules/regions/handlers.ts';
import { searchHandlers } from '../modules/searches/handlers.ts';
import { exampleHandlers } from '../modules/similar/handlers.ts';
import { libraryHandlers } from './ownHandlers.ts';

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
