import { type KeyboardEvent, type RefObject, useEffect, useState } from 'react';
import type { DuplicateGroup } from '../../shared/contract/duplicates.ts';
import { acceleratorOf } from '../commands/keys.ts';
import { Comparison, prefetch } from '../comparison/Comparison.tsx';
import { useComparedList } from '../comparison/useComparedList.ts';
import { useCall } from '../engine/queries.ts';
import { CoverRail } from '../grid/CoverRail.tsx';
import { useViewer } from '../viewer/state.ts';
import { ChoiceBadges, ChoiceControls } from './ChoiceControls.tsx';
import { Decision } from './Decision.tsx';
import { KEYS } from './keys.ts';
import { Losses } from './Losses.tsx';
import { useProof } from './proof.ts';
import styles from './Review.module.css';
import { keepAll, resolutionOf, trashOthers } from './settle.ts';
import { groupKeyOf, useChoice, useCurrentGroup } from './state.ts';
import { useSettling } from './useSettling.ts';

const GROUP_STEPS: Record<string, number> = {
  Up: -1,
  Down: 1,
  PageUp: -10,
  PageDown: 10,
  Home: -Infinity,
  End: Infinity,
};

interface ReviewProps {
  groups: DuplicateGroup[];
  /** The list of groups, which has the keys. */
  rail: RefObject<HTMLDivElement | null>;
  /** Answers once `groups` shows what has been settled. */
  refresh(): Promise<unknown>;
}

/** The groups of one kind, one at a time. */
export function Review({ groups, rail, refresh }: ReviewProps) {
  const { index, goTo, expectToLeave } = useCurrentGroup(groups);
  const group = useProof(groups[index], groups[index + 1]);
  const { ids } = group;
  const choice = useChoice(group);
  const { isBusy, settle, noteSeen } = useSettling(groupKeyOf(group));
  // A rejected similar shot is another photo, for which no album could hold the kept one.
  const mayLose = choice.isSound && group.kind !== 'similar';
  const resolutions = mayLose ? [resolutionOf(choice)] : [];
  const { data: losing = [] } = useCall('duplicates.losingFolders', { groups: resolutions }, { enabled: mayLose });
  /** The group whose losing folders are to become albums. */
  const [albumsFor, setAlbumsFor] = useState<string>();
  const keepsAlbums = albumsFor === groupKeyOf(group);
  const isViewing = useViewer((viewer) => viewer.ids !== null);
  const compared = useComparedList(ids);
  const { focus, magnifier } = compared;

  useEffect(() => {
    if (!isViewing && !document.activeElement?.matches('input')) rail.current?.focus({ preventScroll: true });
  }, [isViewing, rail]);
  useEffect(() => {
    for (const neighbour of [groups[index - 1], groups[index + 1]]) if (neighbour) prefetch(neighbour);
  }, [groups, index]);

  const leaveAfter = (work: () => Promise<unknown>) =>
    settle(async () => {
      expectToLeave();
      rail.current?.focus();
      await work();
      await refresh();
    });
  const keep = () => leaveAfter(() => keepAll(ids));
  const trash = () => choice.isSound && leaveAfter(() => trashOthers(choice, keepsAlbums ? losing : []));

  function onKeyDown(event: KeyboardEvent) {
    const key = acceleratorOf(event);
    const isOnControl = (event.target as Element).matches('button, input');
    const once: Record<string, (() => unknown) | undefined> = {
      [KEYS.toggle]: isOnControl ? undefined : () => choice.toggle(focus),
      [KEYS.keepOnly]: isOnControl ? undefined : () => choice.keepOnly(focus),
      [KEYS.keepAll]: keep,
      [KEYS.trash]: trash,
    };
    const isStep = key in GROUP_STEPS || key in compared.keys;
    if (isStep) rail.current?.focus();
    if (isStep || key === KEYS.toggle || key === KEYS.keepOnly) noteSeen();
    if (key in GROUP_STEPS) goTo(index + GROUP_STEPS[key]);
    else if (isStep) compared.keys[key]?.();
    else if (!once[key]) return;
    else if (!event.repeat) once[key]();
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <section className={styles.review} aria-label="Review" tabIndex={-1} onKeyDownCapture={onKeyDown}>
      <CoverRail ref={rail} label="Groups" groups={groups} index={index} onChoose={goTo} />
      <div className={styles.current}>
        <Comparison
          key={ids[0]}
          label="Photos in this group"
          compared={compared}
          lines={['file', 'date', 'folder']}
          badges={(photo) => <ChoiceBadges photo={photo} group={group} choice={choice} />}
          controls={(photo) => <ChoiceControls photo={photo} group={group} choice={choice} />}
        />
        {group.kind !== 'similar' && (
          <Losses
            folders={losing}
            keepsAlbums={keepsAlbums}
            onKeepAlbums={(keeps) => setAlbumsFor(keeps ? groupKeyOf(group) : undefined)}
          />
        )}
        <Decision
          group={group}
          choice={choice}
          position={{ index, count: groups.length }}
          isBusy={isBusy}
          isMagnified={magnifier.factor > 1}
          onMagnify={magnifier.toggle}
          onKeepAll={keep}
          onTrash={trash}
        />
      </div>
    </section>
  );
}
