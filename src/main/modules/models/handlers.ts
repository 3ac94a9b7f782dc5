import type { modelsCalls } from '../../../shared/contract/models.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { installersOf } from './installer.ts';

export function modelsHandlers(context: EngineContext): HandlersOf<typeof modelsCalls> {
  const installers = context.shared(installersOf);
  return {
    'models.list': () => Object.values(installers).map((installer) => installer.status()),
    'models.install': ({ model, ...source }) => installers[model].install(source),
    'models.remove': ({ model }) => installers[model].remove(),
  };
}
