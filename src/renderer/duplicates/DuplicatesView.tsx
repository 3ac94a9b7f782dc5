import { CopyCheck, Hourglass } from 'lucide-react';
import { useMemo, useRef, useState } from 'react';
import type { Filter } from '../../shared/contract/browse.ts';
import type { DuplicateKind } from '../../shared/contract/duplicates.ts';
import { isIndexing, useCall, useStatus } from '../engine/queries.ts';
import { Button } from '../ui/Button.tsx';
import { Segmented } from '../ui/controls.tsx';
import { EmptyState, Failure, Loading, Notice } from '../ui/EmptyState.tsx';
import { formatBytes, formatNumber } from '../ui/format.ts';
import { ViewHeader } from '../ui/ViewHeader.tsx';
import { kinds } from './kinds.ts';
import styles from './Review.module.css';
import { Review } from './Review.tsx';
import { settleAll } from './settleAll.tsx';

const duplicateKinds = Object.keys(kinds) as DuplicateKind[];

export default function DuplicatesView({ filter }: { filter: Filter }) {
  const { data, error, refetch } = useCall('duplicates.find', { filter }, { keepPrevious: true });
  const indexing = useStatus(isIndexing);
  const byKind = useMemo(() => Object.groupBy(data?.groups ?? [], (group) => group.kind), [data]);
  const [chosen, choose] = useState<DuplicateKind>();
  const firstFound = duplicateKinds.find((each) => byKind[each]);
  // The view stays on a kind once it has shown it, so that a key meant for its last group cannot settle another's first.
  if (!chosen && firstFound) choose(firstFound);
  const kind = chosen ?? 'exact';
  const groups = byKind[kind];
  const settleable = groups?.filter((group) => group.best !== null) ?? [];
  const spareBytes = settleable.reduce((sum, group) => sum + group.spareBytes, 0);
  const [isSettlingAll, setSettlingAll] = useState(false);
  const rail = useRef<HTMLDivElement>(null);

  function show(next: DuplicateKind) {
    choose(next);
    // The review of another kind takes the focus as it opens.
    if (next === kind) rail.current?.focus({ preventScroll: true });
  }

  async function settleEveryGroup() {
    setSettlingAll(true);
    await settleAll(settleable).finally(() => setSettlingAll(false));
  }

  function body() {
    if (error) return <Failure title="Duplicates could not be found" error={error} retry={refetch} />;
    if (!data) return <Loading label="Looking for duplicates…" />;
    if (groups)
      return <Review key={kind} groups={groups} rail={rail} refresh={() => refetch({ cancelRefetch: false })} />;
    if (firstFound) {
      const next = <Button onPress={() => choose(firstFound)}>Review {kinds[firstFound].label.toLowerCase()}</Button>;
      return <EmptyState icon={CopyCheck} title={kinds[kind].none} actions={next} />;
    }
    return (
      <EmptyState icon={CopyCheck} title={indexing ? 'No duplicates so far' : 'No duplicates'}>
        {Object.keys(filter).length > 0
          ? 'There are none among the photos that match the filters.'
          : 'Identical files, edited copies and similar shots appear here for you to review.'}
      </EmptyState>
    );
  }

  return (
    <>
      <ViewHeader
        title="Duplicates"
        note={spareBytes > 0 && <span className={styles.spare}>{formatBytes(spareBytes)} to spare</span>}
      >
        {kind === 'exact' && settleable.length > 1 && (
          <Button isPending={isSettlingAll} onPress={settleEveryGroup}>
            Settle all…
          </Button>
        )}
        {firstFound && (
          <Segmented
            label="Kind of duplicate"
            value={kind}
            onChange={show}
            options={duplicateKinds.map((value) => ({
              value,
              label: `${kinds[value].label} · ${formatNumber(byKind[value]?.length ?? 0)}`,
            }))}
          />
        )}
      </ViewHeader>
      {indexing && data && <Notice icon={Hourglass}>Photos are still being indexed, so more may appear.</Notice>}
      {body()}
    </>
  );
}
