import { CircleCheck, RotateCw } from 'lucide-react';
import type { Problem } from '../../shared/contract/library.ts';
import { attempt } from '../engine/edits.ts';
import { useCall, useStatus } from '../engine/queries.ts';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { baseName, countOf } from '../ui/format.ts';
import { ItemList, ItemSection } from '../ui/ItemList.tsx';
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

function ProblemRow({ path, reason }: Problem) {
  return (
    <li>
      <div className={styles.problem}>
        <strong>{baseName(path)}</strong> {reason}
        <small>{path}</small>
      </div>
      <Button variant="quiet" aria-label={`Try again: ${baseName(path)}`} onPress={() => retry([path])}>
        Try again
      </Button>
    </li>
  );
}

export default function Problems() {
  const query = useCall('problems.list', {});
  const skipped = useStatus((status) => status.skipped) ?? 0;
  const skippedNote = skipped > 0 ? `Skipped as neither photos nor videos: ${countOf(skipped, 'file')}.` : undefined;
  const count = query.data?.length;
  const empty = (
    <EmptyState icon={CircleCheck} title="Every photo was read">
      {skippedNote}
    </EmptyState>
  );

  return (
    <>
      <ViewHeader title="Problems" note={count ? countOf(count, 'file') : undefined}>
        <Button variant="quiet" icon={RotateCw} isDisabled={!count} onPress={() => retry()}>
          Try all again
        </Button>
      </ViewHeader>
      <ItemList query={query} empty={empty}>
        {(problems) => (
          <>
            {Object.entries(kinds).map(([kind, heading]) => (
              <ItemSection
                key={kind}
                {...heading}
                items={problems.filter((problem) => problem.kind === kind)}
                pageSize={PAGE}
              >
                {(problem) => <ProblemRow key={problem.path} {...problem} />}
              </ItemSection>
            ))}
            <p>{skippedNote}</p>
          </>
        )}
      </ItemList>
    </>
  );
}
