import type { Preparation } from '../../models/prepare.ts';
import { loadRuntime } from '../../models/runtime.ts';

// Most workers never need the graph builder or the tokenizer, so these are loaded on use.
export const modelsJobs = {
  async checkRuntime(_: Record<string, never>): Promise<void> {
    await loadRuntime();
  },

  async prepareModel(preparation: Preparation): Promise<void> {
    (await import('../../models/prepare.ts')).prepare(preparation);
  },

  async embedPhrase({ modelsFolder, phrase }: { modelsFolder: string; phrase: string }): Promise<number[]> {
    const { embedPhrase } = await import('../../models/phrases.ts');
    return [...(await embedPhrase(modelsFolder, phrase))];
  },
};

type ModelsJobs = typeof modelsJobs;
declare module '../../workers/jobs.ts' {
  interface Jobs extends ModelsJobs {}
}
