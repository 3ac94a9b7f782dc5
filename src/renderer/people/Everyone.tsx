import { EyeOff, Hourglass, Users } from 'lucide-react';
import { create } from 'zustand';
import type { Person } from '../../shared/contract/people.ts';
import { edit } from '../engine/edits.ts';
import { useCall, useStatus } from '../engine/queries.ts';
import { ModelOffer, useModel } from '../search/models/ModelOffer.tsx';
import { Button } from '../ui/Button.tsx';
import { Segmented } from '../ui/controls.tsx';
import { EmptyState, Failure, Loading, Notice } from '../ui/EmptyState.tsx';
import { countOf, formatNumber } from '../ui/format.ts';
import type { MenuAction } from '../ui/Menu.tsx';
import { ViewHeader } from '../ui/ViewHeader.tsx';
import { mergePeople, namePerson, openPerson, searchItems, showPhotosOf } from './actions.tsx';
import { FaceList } from './FaceList.tsx';
import { FacePicture } from './FacePicture.tsx';
import { KEYS } from './keys.ts';
import styles from './People.module.css';

const GROUPS = {
  frequent: { label: 'Frequent', input: { minPhotos: 2 } },
  all: { label: 'Everyone', input: { minPhotos: 1 } },
  hidden: { label: 'Hidden', input: { minPhotos: 1, hidden: true } },
};
type Group = keyof typeof GROUPS;

/** It outlives a visit to one person. */
const useGroup = create<{ group: Group }>(() => ({ group: 'frequent' }));
const show = (group: Group) => useGroup.setState({ group });

function actionsFor(people: Person[]): MenuAction[] {
  const [first] = people;
  const hide = {
    label: first.hidden ? 'Show again' : 'Hide',
    key: KEYS.hide,
    run: () => edit('people.hide', { ids: people.map(({ id }) => id), hidden: !first.hidden }),
  };
  if (people.length === 1) {
    return [
      { label: first.name ? 'Rename…' : 'Name…', key: KEYS.name, run: () => namePerson(first) },
      { label: 'Find more', key: KEYS.review, run: () => openPerson(first.id, true) },
      hide,
    ];
  }
  return [
    { label: 'Merge', key: KEYS.merge, run: () => mergePeople(people) },
    { label: 'Photos together', enabled: people.every(({ tagId }) => tagId), run: () => showPhotosOf(people) },
    hide,
  ];
}

export function Everyone() {
  const { group } = useGroup();
  const { data: people, error, refetch } = useCall('people.list', GROUPS[group].input);
  const model = useModel('faces');
  const stage = useStatus((status) => status.progress.find(({ stage }) => stage === 'faces'));
  const isOffered = model?.state !== 'installed' && group !== 'hidden' && !people?.length;

  function body() {
    if (error) return <Failure title="The people did not load" error={error} retry={refetch} />;
    if (!people || !model) return <Loading label="Loading people" />;
    if (isOffered) {
      return (
        <EmptyState icon={Users} title="Find everyone by face" actions={<ModelOffer model="faces" />}>
          Name each person once, and Tessera finds them in every photo. Faces never leave this computer, and Settings
          can delete all face data.
        </EmptyState>
      );
    }
    if (people.length > 0) {
      return (
        <FaceList
          key={group}
          label="People"
          items={people}
          nameOf={({ name, photos }) => `${name ?? 'Unnamed'} ${countOf(photos, 'photo')}`}
          onOpen={({ id }) => openPerson(id)}
          actions={actionsFor}
          menu={(selected) => searchItems(selected.map(({ cover }) => cover))}
          hint="Select someone to name them, or several to merge them."
        >
          {({ name, photos, cover }) => (
            <>
              <FacePicture face={cover} className={styles.round} />
              <strong data-unnamed={name === null || undefined}>{name ?? 'Unnamed'}</strong>{' '}
              <small>{countOf(photos, 'photo')}</small>
            </>
          )}
        </FaceList>
      );
    }
    if (group === 'hidden') {
      return (
        <EmptyState icon={EyeOff} title="Nobody is hidden">
          People whom you hide wait here.
        </EmptyState>
      );
    }
    if (stage) return <EmptyState icon={Users} title="Nobody so far" />;
    if (group === 'all') return <EmptyState icon={Users} title="No faces were found" />;
    const everyone = <Button onPress={() => show('all')}>Show everyone</Button>;
    return <EmptyState icon={Users} title="Nobody appears more than once" actions={everyone} />;
  }

  return (
    <>
      <ViewHeader title="People" note={people?.length ? formatNumber(people.length) : undefined}>
        {!isOffered && (
          <Segmented
            label="Which people"
            value={group}
            onChange={show}
            options={Object.entries(GROUPS).map(([value, { label }]) => ({ value: value as Group, label }))}
          />
        )}
      </ViewHeader>
      {stage && (
        <Notice icon={Hourglass}>
          {stage.paused ? 'Finding faces is paused.' : 'Tessera is still finding faces, so more people may appear.'}
        </Notice>
      )}
      {model && model.state !== 'installed' && Boolean(people?.length) && (
        <Notice icon={Users} actions={<ModelOffer model="faces" />}>
          Without the faces model, new photos do not join their people.
        </Notice>
      )}
      {body()}
    </>
  );
}
