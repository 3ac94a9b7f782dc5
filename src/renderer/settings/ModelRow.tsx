import type { ModelName } from '../../shared/contract/models.ts';
import { attempt } from '../engine/edits.ts';
import { useCall } from '../engine/queries.ts';
import { Button } from '../ui/Button.tsx';
import { ProgressBar } from '../ui/controls.tsx';
import { formatBytes } from '../ui/format.ts';
import { FromFolderButton } from './FromFolderButton.tsx';
import { describeInstallation, installModel, isInstalling, modelPurposes, modelTitles } from './models.ts';
import styles from './Settings.module.css';

/** A model with all that can be done to it: download, take from a folder, cancel, retry, remove. */
export function ModelRow({ model }: { model: ModelName }) {
  const status = useCall('models.list', {}).data?.find((known) => known.model === model);
  if (!status) return null;
  const { state, title, licence, downloadBytes, message } = status;
  const installation = isInstalling(status) && describeInstallation(status);

  return (
    <section className={styles.row} aria-label={modelTitles[model]}>
      <div className={styles.text}>
        {modelTitles[model]}
        <small>{modelPurposes[model]}</small>
        <small>
          {title} · {licence} · {state === 'installed' ? 'Installed' : formatBytes(downloadBytes)}
        </small>
      </div>
      {(state === 'absent' || state === 'failed') && (
        <>
          <FromFolderButton status={status} />
          <Button variant="primary" onPress={() => installModel(model)}>
            {state === 'failed' ? 'Try again' : 'Download'}
          </Button>
        </>
      )}
      {(installation || state === 'installed') && (
        <Button onPress={() => attempt('models.remove', { model })}>{installation ? 'Cancel' : 'Remove'}</Button>
      )}
      {installation && (
        <div className={styles.below}>
          <ProgressBar label={installation.text} fraction={installation.fraction} />
          <small>{installation.text}</small>
        </div>
      )}
      {message && (
        <p className={styles.failure} role="alert">
          {message}
        </p>
      )}
    </section>
  );
}
