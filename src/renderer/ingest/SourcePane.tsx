import { CircleCheck, FolderSearch, TriangleAlert } from 'lucide-react';
import type { Survey } from '../../shared/contract/ingest.ts';
import { describeOtherFiles } from '../../shared/otherFiles.ts';
import { report } from '../files/report.tsx';
import { Button } from '../ui/Button.tsx';
import { EmptyState, Failure, Loading, Notice } from '../ui/EmptyState.tsx';
import { countOf, formatNumber } from '../ui/format.ts';
import { countShots } from './countShots.ts';
import styles from './Import.module.css';
import { ShotGrid } from './ShotGrid.tsx';
import type { useSurvey } from './useSurvey.ts';

interface Props extends ReturnType<typeof useSurvey> {
  ticked: Set<string>;
  onChange(ticked: Set<string>): void;
}

function NothingNew({ survey: { known, isWatched }, lookAgain }: { survey: Survey; lookAgain(): void }) {
  const actions = <Button onPress={lookAgain}>Look again</Button>;
  if (known === 0) return <EmptyState icon={FolderSearch} title="No photos or videos here" actions={actions} />;
  return (
    <EmptyState icon={CircleCheck} title="Nothing new" actions={actions}>
      {!isWatched && `The library already has ${known === 1 ? 'this photo' : `all ${formatNumber(known)} photos`}.`}
    </EmptyState>
  );
}

/** What is on the card, in each state of the look at it. */
export function SourcePane({ survey, error, done, total, lookAgain, ticked, onChange }: Props) {
  if (error) return <Failure title="It cannot be opened" error={error} retry={lookAgain} />;
  if (!survey)
    return (
      <Loading
        label={`Looking for new photos${total > 0 ? `: ${formatNumber(done)} of ${formatNumber(total)}` : ''}`}
      />
    );

  const { shots, known, isWatched, otherFiles, failures } = survey;
  const areAllTicked = ticked.size === shots.length;
  return (
    <>
      {isWatched && (
        <Notice icon={TriangleAlert} warning>
          Tessera watches this folder, so its photos count as in the library, though this may be their only copy.
        </Notice>
      )}
      {failures.length > 0 && (
        <Notice
          icon={TriangleAlert}
          warning
          actions={<Button onPress={() => report('Left out', failures)}>Show</Button>}
        >
          {countOf(failures.length, 'file or folder', 'files or folders')} cannot be read, and will not be imported.
        </Notice>
      )}
      {shots.length === 0 ? (
        <NothingNew survey={survey} lookAgain={lookAgain} />
      ) : (
        <>
          <div className={styles.tally}>
            <p>
              <strong>{countShots(shots, 'new')}</strong>
              {known > 0 && ` · ${formatNumber(known)} already in the library`}
            </p>
            <Button variant="quiet" onPress={() => onChange(new Set(areAllTicked ? [] : shots.map(({ key }) => key)))}>
              {areAllTicked ? 'Select none' : 'Select all'}
            </Button>
          </div>
          <ShotGrid shots={shots} ticked={ticked} onChange={onChange} />
        </>
      )}
      {otherFiles.count > 0 && <p className={styles.others}>{describeOtherFiles(otherFiles)}</p>}
    </>
  );
}
