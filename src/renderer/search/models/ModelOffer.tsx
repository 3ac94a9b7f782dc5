import { Download } from 'lucide-react';
import type { ModelName, ModelStatus } from '../../../shared/contract/models.ts';
import { useCall } from '../../engine/queries.ts';
import { describeInstallation, installModel, isInstalling } from '../../settings/models.ts';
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
  const { state, message, downloadBytes, title, licence } = status;
  if (isInstalling(status)) {
    const { text, fraction } = describeInstallation(status);
    return (
      <div className={styles.offer}>
        <ProgressBar label={text} fraction={fraction} />
        <small>{text}</small>
      </div>
    );
  }
  return (
    <div className={styles.offer}>
      {message && <small role="alert">{message}</small>}
      {state !== 'unsupported' && (
        <Button icon={Download} aria-description={`${title}, ${licence}`} onPress={() => installModel(model)}>
          {state === 'failed' ? 'Try again' : `Download the model (${formatBytes(downloadBytes)})`}
        </Button>
      )}
    </div>
  );
}

export function SubjectOffer() {
  const state = useModel('subject')?.state;
  if (!state || state === 'installed' || state === 'unsupported') return null;
  return (
    <div className={styles.card}>
      <p>These results go by look. With the subject model, a cat finds cats.</p>
      <ModelOffer model="subject" />
    </div>
  );
}
