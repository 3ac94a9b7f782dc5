import type { modelCalls } from '../../../shared/contract/models.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { Installer } from './installer.ts';

export function modelHandlers(context: EngineContext): HandlersOf<typeof modelCalls> {
  const installers = { subject: new Installer(context, 'subject'), words: new Installer(context, 'words') };
  return {
    'models.list': () => Object.values(installers).map((installer) => installer.status()),
    'models.install': ({ model, ...source }) => installers[model].install(source),
    'models.remove': ({ model }) => installers[model].remove(),
  };
}
