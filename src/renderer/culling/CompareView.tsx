import { Ban, Columns2, ZoomIn } from 'lucide-react';
import { type KeyboardEvent, useEffect, useMemo, useRef } from 'react';
import type { PhotoDetails } from '../../shared/contract/browse.ts';
import { CommandButton } from '../commands/CommandButton.tsx';
import { acceleratorOf } from '../commands/keys.ts';
import { anyPhotos, useCommands } from '../commands/registry.ts';
import { OnlyThis, Suggested } from '../comparison/Card.tsx';
import { Comparison } from '../comparison/Comparison.tsx';
import { useComparedList } from '../comparison/useComparedList.ts';
import { useCall } from '../engine/queries.ts';
import { useRememberedSelection } from '../grid/useListCommands.ts';
import { goTo } from '../navigation/collections.ts';
import { goBack, useNavigation } from '../navigation/navigation.ts';
import { MoreActions } from '../organise/SelectionActions.tsx';
import { Button } from '../ui/Button.tsx';
import { EmptyState, Failure } from '../ui/EmptyState.tsx';
import { countOf } from '../ui/format.ts';
import { ViewHeader } from '../ui/ViewHeader.tsx';
import { useViewer } from '../viewer/state.ts';
import { suggestionOf } from './badges.tsx';
import styles from './Culling.module.css';
import { FlagControls } from './FlagControls.tsx';
import { pickOnly } from './marking.ts';

/** After a restart there is no view to go back to. */
const close = () => (useNavigation.getState().past.length > 0 ? goBack() : goTo('listing'));

const badges = ({ rating, live, coverOf, kind }: PhotoDetails) => (
  <>
    {rating < 0 && (
      <span data-danger>
        <Ban /> Rejected
      </span>
    )}
    {kind === 'video' && <span>Video</span>}
    {live && <span>Live</span>}
    {coverOf.includes('raw') && <span>+ RAW</span>}
  </>
);

function Compared({ ids }: { ids: number[] }) {
  const root = useRef<HTMLElement>(null);
  const compared = useComparedList(ids);
  const { magnifier } = compared;
  useRememberedSelection(compared.list, false);
  const stack = useCall('stacks.list', { ids }).data?.find(({ suggested }) => suggested && ids.includes(suggested));
  const isViewing = useViewer((viewer) => viewer.ids !== null);
  useEffect(() => {
    if (!isViewing) root.current?.focus();
  }, [isViewing]);
  useCommands({ pickOnly: { when: anyPhotos, run: (kept) => pickOnly(kept, ids) } }, 'view');

  function onKeyDown(event: KeyboardEvent) {
    const key = acceleratorOf(event);
    const action = key === 'Escape' ? close : compared.keys[key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  const controls = (photo: PhotoDetails) => (
    <>
      <FlagControls photos={[photo]} ids={[photo.id]} />
      {stack?.suggested === photo.id && <Suggested>{suggestionOf(stack.kind)}</Suggested>}
      <OnlyThis name={photo.name} onPress={() => pickOnly([photo.id], ids)} />
    </>
  );
  return (
    <section ref={root} className={styles.compare} aria-label="Compare" tabIndex={-1} onKeyDown={onKeyDown}>
      <ViewHeader title="Compare" note={countOf(ids.length, 'photo')}>
        {magnifier.factor > 1 && <span className={styles.note}>{magnifier.factor}×</span>}
        <CommandButton command="actualSize" icon={ZoomIn} label="Magnify" isOn={magnifier.factor > 1} />
        <MoreActions />
        <Button onPress={close}>Done</Button>
      </ViewHeader>
      <Comparison
        label="Compared photos"
        compared={compared}
        lines={['exposure']}
        badges={badges}
        controls={controls}
      />
    </section>
  );
}

/** Any photos side by side, to pick among them. */
export default function CompareView({ ids }: { ids: number[] }) {
  const { data, error, refetch } = useCall('photos.get', { ids });
  const present = useMemo(() => data?.map(({ id }) => id), [data]);
  if (error) return <Failure title="These photos could not be shown" error={error} retry={refetch} />;
  if (!present) return null;
  if (present.length > 0) return <Compared ids={present} />;
  return (
    <EmptyState icon={Columns2} title="Nothing is left to compare" actions={<Button onPress={close}>Done</Button>}>
      These photos are no longer in the library.
    </EmptyState>
  );
}
