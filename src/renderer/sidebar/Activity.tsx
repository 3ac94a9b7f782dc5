import { ChevronRight, Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Progress } from '../../shared/contract/library.ts';
import { runCommand } from '../commands/registry.ts';
import { attempt } from '../engine/edits.ts';
import { useCall, useStatus } from '../engine/queries.ts';
import { CancelDownload } from '../search/models/ModelOffer.tsx';
import { describeInstallation, isInstalling, modelTitles } from '../settings/models.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { ProgressBar } from '../ui/controls.tsx';
import { countOf, formatNumber } from '../ui/format.ts';
import styles from './Sidebar.module.css';

function timeLeft(seconds: number): string {
  if (seconds < 55) return `${Math.max(1, Math.ceil(seconds / 5)) * 5} s left`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min left` : `${Math.floor(minutes / 60)} h ${minutes % 60} min left`;
}

function pace({ paused, perSecond, secondsLeft }: Progress): string {
  if (paused) return 'Paused';
  if (secondsLeft === null || perSecond === 0) return 'Waiting';
  return `${perSecond.toFixed(perSecond < 10 ? 1 : 0)} a second · ${timeLeft(secondsLeft)}`;
}

function Job({
  label,
  fraction,
  action,
  lines,
}: {
  label: string;
  fraction?: number;
  action?: ReactNode;
  lines: string[];
}) {
  return (
    <div className={styles.job}>
      <div className={styles.jobTitle}>
        {label}
        {action}
      </div>
      <ProgressBar label={label} fraction={fraction} />
      <p>{lines.join('\n')}</p>
    </div>
  );
}

function StageProgress({ progress }: { progress: Progress }) {
  const { stage, label, done, total, paused } = progress;
  return (
    <Job
      label={label}
      fraction={total > 0 ? done / total : 0}
      lines={[`${formatNumber(done)} of ${formatNumber(total)}`, pace(progress)]}
      action={
        <IconButton
          icon={paused ? Play : Pause}
          label={`${paused ? 'Resume' : 'Pause'} ${label.toLowerCase()}`}
          small
          onPress={() => attempt('index.pause', { stage, paused: !paused })}
        />
      }
    />
  );
}

/** Those that have not begun fold away, or one turned photo would fill half of the sidebar. */
function Stages({ stages }: { stages: Progress[] }) {
  const begun = stages.filter(({ done, paused }) => done > 0 || paused);
  const shown = begun.length > 0 ? begun : stages.slice(0, 1);
  const waiting = stages.filter((stage) => !shown.includes(stage));
  const list = (some: Progress[]) => some.map((progress) => <StageProgress key={progress.stage} progress={progress} />);
  return (
    <>
      {list(shown)}
      {waiting.length > 0 && (
        <details className={styles.waiting}>
          <summary>
            {countOf(waiting.length, 'more stage')}
            <ChevronRight size={12} />
          </summary>
          {list(waiting)}
        </details>
      )}
    </>
  );
}

/** The work that goes on in the background. */
export function Activity() {
  const stages = useStatus((status) => status.progress) ?? [];
  const scanning = useStatus((status) => status.scanning);
  const models = useCall('models.list', {}).data ?? [];
  return (
    <section className={styles.activity} aria-label="Activity">
      {scanning && stages.length === 0 && <Job label="Looking for new photos" lines={[]} />}
      <Stages stages={stages} />
      {models.filter(isInstalling).map((model) => {
        const { text, fraction } = describeInstallation(model);
        const cancel = <CancelDownload model={model.model} />;
        return (
          <Job key={model.model} label={modelTitles[model.model]} fraction={fraction} lines={[text]} action={cancel} />
        );
      })}
      {models
        .filter(({ state }) => state === 'failed')
        .map(({ model }) => (
          <div key={model} className={styles.jobTitle}>
            The model did not install
            <Button variant="quiet" onPress={() => runCommand('settings')}>
              Why?
            </Button>
          </div>
        ))}
    </section>
  );
}
