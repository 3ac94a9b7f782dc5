import { Download, X } from 'lucide-react';
import type { ModelName, ModelStatus } from '../../../shared/contract/models.ts';
import { attempt } from '../../engine/edits.ts';
import { useCall } from '../../engine/queries.ts';
import { FromFolderButton } from '../../settings/FromFolderButton.tsx';
import { describeInstallation, installModel, isInstalling } from '../../settings/models.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { ProgressBar } from '../../ui/controls.tsx';
import { formatBytes } from '../../ui/format.ts';
import styles from './models.module.css';

export function useModel(name: ModelName): ModelStatus | undefined {
  return useCall('models.list', {}).data?.find(({ model }) => model === name);
}

export function CancelDownload({ model }: { model: ModelName }) {
  return <IconButton icon={X} label="Cancel the download" small onPress={() => attempt('models.remove', { model })} />;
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
        <div className={styles.status}>
          <small>{text}</small>
          <CancelDownload model={model} />
        </div>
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
      {state === 'failed' && <FromFolderButton status={status} />}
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
