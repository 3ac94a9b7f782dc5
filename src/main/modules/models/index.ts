// Installs the learned models, and describes photos with them.
import type { ModelName } from '../../../shared/contract/models.ts';
import type { EngineContext } from '../context.ts';
import type { Module } from '../module.ts';
import { learnedDescribers } from './describers.ts';

export const models = {
  handlers: async () => (await import('./handlers.ts')).modelsHandlers,
  jobs: async () => (await import('./jobs.ts')).modelsJobs,
  describers: learnedDescribers,
} satisfies Module;

export async function removeModel(context: EngineContext, model: ModelName): Promise<void> {
  const { installersOf } = await import('./installer.ts');
  await context.shared(installersOf)[model].remove();
}
