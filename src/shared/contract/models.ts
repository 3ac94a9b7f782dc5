import { z } from 'zod';
import { path, takes } from './call.ts';

/** `subject` finds photos of the same thing; `words` finds photos by description; `faces` finds people. */
export const modelNames = ['subject', 'words', 'faces'] as const;
export type ModelName = (typeof modelNames)[number];

export interface ModelStatus {
  model: ModelName;
  /** Its published name and licence. */
  title: string;
  licence: string;
  downloadBytes: number;
  /** `unsupported`: the model runtime does not load on this machine. */
  state: 'absent' | 'downloading' | 'preparing' | 'installed' | 'failed' | 'unsupported';
  receivedBytes: number;
  /** Why it failed or is unsupported. */
  message: string | null;
}

const model = z.enum(modelNames).default('subject');

export const modelsCalls = {
  /** A `changed` event on `models` follows each step of an installation. */
  'models.list': takes({}).gives<ModelStatus[]>().reads('models'),
  /**
   * Downloads the model, or takes it from a folder, and answers when it is ready for use. The desktop app fills in
   * `proxy` from the system's settings; one that the environment names goes before it.
   */
  'models.install': takes({ model, from: path.optional(), proxy: z.url().optional() })
    .gives<void>()
    .acts({ changesFiles: true }),
  /** Also cancels a download. */
  'models.remove': takes({ model }).gives<void>().acts({ changesFiles: true }),
};
