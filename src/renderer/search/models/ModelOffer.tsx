import { Download } from 'lucide-react';
import type { ModelName, ModelStatus } from '../../../shared/contract/models.ts';
import { engine } from '../../engine/client.ts';
import { useCall } from '../../engine/queries.ts';
import { Button } from '../../ui/Button.tsx';
import { ProgressBar } from '../../ui/controls.tsx';
import { formatBytes } from '../../ui/format.ts';
import styles from './models.module.css';

export function useModel(name: ModelName): ModelStatus | undefined {
  return useCall('models.list', {}).data?.find(({ model }) => model === name);
}

/** A button that downloads a model, then its progress, or why it failed. */
export function ModelOffer({ model }: { model: ModelName }) {
  const status = useModel(model);
  if (!status || status.state === 'installed') return null;
  const { state, message, downloadBytes, receivedBytes, title, licence } = status;
  // The status carries the reason of a failure.
  const install = () => engine.call('models.install', { model }).catch(() => {});
  if (state === 'downloading' || state === 'preparing') {
    const isDownloading = state === 'downloading';
    return (
      <div className={styles.offer}>
        <ProgressBar label={`Getting ${title}`} fraction={isDownloading ? receivedBytes / downloadBytes : undefined} />
        <small>{isDownloading ? `${formatBytes(receivedBytes)} of ${formatBytes(downloadBytes)}` : 'Preparing…'}</small>
      </div>
    );
  }
  return (
    <div className={styles.offer}>
      {message && <small role="alert">{message}</small>}
      {state !== 'unsupported' && (
        <Button icon={Download} aria-description={`${title}, ${licence}`} onPress={install}>
          {state === 'failed' ? 'Try again' : `Download the model (${formatBytes(downloadBytes)})`}
        </Button>
      )}
    </div>
  );
}
