import { CircleCheck, RotateCw } from 'lucide-react';
import { useState } from 'react';
import type { Problem } from '../../shared/contract/library.ts';
import { attempt } from '../engine/edits.ts';
import { useCall, useStatus } from '../engine/queries.ts';
import { Button } from '../ui/Button.tsx';
import { EmptyState, Failure, Loading } from '../ui/EmptyState.tsx';
import { baseName, countOf, formatNumber } from '../ui/format.ts';
import { toast } from '../ui/toast.tsx';
import { ViewHeader } from '../ui/ViewHeader.tsx';
import styles from './Problems.module.css';

const kinds: Record<Problem['kind'], { title: string; advice: string }> = {
  folder: { title: 'Folders that could not be opened', advice: 'Their photos stay in the library.' },
  unreadable: { title: 'Files that could not be read', advice: 'Each is tried again when it changes.' },
  damaged: { title: 'Damaged photos', advice: 'They are in the library, as far as they can be read.' },
  sidecar: { title: 'Sidecars that could not be read', advice: 'Their photos keep what they said before.' },
  'online-only': { title: 'Only in the cloud', advice: 'Trying again downloads them.' },
};

const PAGE = 200;

function retry(paths?: string[]) {
  return attempt('problems.retry', { paths }, () => toast('Trying again. What still fails stays listed.'));
}

function Kind({ title, advice, problems }: { title: string; advice: string; problems: Problem[] }) {
  const [limit, setLimit] = useState(PAGE);
  return (
    <section className={styles.kind}>
      <h2>{title}</h2>
      <p>{advice}</p>
      <ul>
        {problems.slice(0, limit).map(({ path, reason }) => (
          <li key={path}>
            <div>
              <strong>{baseName(path)}</strong> {reason}
              <small>{path}</small>
            </div>
            <Button variant="quiet" aria-label={`Try again: ${baseName(path)}`} onPress={() => retry([path])}>
              Try again
            </Button>
          </li>
        ))}
      </ul>
      {problems.length > limit && (
        <Button onPress={() => setLimit(limit + PAGE)}>Show more of {formatNumber(problems.length)}</Button>
      )}
    </section>
  );
}

export default function Problems() {
  const { data: problems, error, refetch } = useCall('problems.list', {});
  const skipped = useStatus((status) => status.skipped) ?? 0;
  const skippedNote = skipped > 0 ? `Skipped as not photos: ${countOf(skipped, 'file')}, such as videos.` : undefined;

  function body() {
    if (error) return <Failure title="The list did not load" error={error} retry={refetch} />;
    if (!problems) return <Loading label="Loading" />;
    if (problems.length === 0) {
      return (
        <EmptyState icon={CircleCheck} title="Every photo was read">
          {skippedNote}
        </EmptyState>
      );
    }
    return (
      <div className={styles.list}>
        {Object.entries(kinds).map(([kind, words]) => {
          const ofKind = problems.filter((problem) => problem.kind === kind);
          return ofKind.length > 0 && <Kind key={kind} {...words} problems={ofKind} />;
        })}
        <p>{skippedNote}</p>
      </div>
    );
  }

  return (
    <>
      <ViewHeader title="Problems" note={problems?.length ? countOf(problems.length, 'file') : undefined}>
        <Button variant="quiet" icon={RotateCw} isDisabled={!problems?.length} onPress={() => retry()}>
          Try all again
        </Button>
      </ViewHeader>
      {body()}
    </>
  );
}
