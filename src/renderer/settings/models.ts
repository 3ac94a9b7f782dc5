import type { ModelName, ModelStatus } from '../../shared/contract/models.ts';
import { engine } from '../engine/client.ts';
import { formatBytes } from '../ui/format.ts';
import { toastError } from '../ui/toast.tsx';

export const modelTitles: Record<ModelName, string> = {
  subject: 'Recognise subjects',
  words: 'Search by description',
  faces: 'Find people',
};

export const modelPurposes: Record<ModelName, string> = {
  subject: 'A cat finds other cats, whatever their colour or background.',
  words: 'Type “a boat at sunset” and find it, without any tags.',
  faces: 'Name someone once, and find all their photos. Faces never leave this computer.',
};

export const isInstalling = ({ state }: ModelStatus): boolean => state === 'downloading' || state === 'preparing';

export function describeInstallation({ state, receivedBytes, downloadBytes }: ModelStatus) {
  if (state === 'preparing') return { text: 'Preparing the model', fraction: undefined };
  const text = `Downloading, ${formatBytes(receivedBytes)} of ${formatBytes(downloadBytes)}`;
  return { text, fraction: receivedBytes / downloadBytes };
}

export async function installModel(model: ModelName, from?: string): Promise<void> {
  try {
    await engine.call('models.install', { model, from });
  } catch (error) {
    // A download that the user cancelled also rejects, and leaves the model absent.
    const models = await engine.call('models.list', {}).catch(() => []);
    if (models.find((status) => status.model === model)?.state !== 'absent') toastError(error);
  }
}
