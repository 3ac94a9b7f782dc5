import { Check, Images, Pencil, UserRoundSearch, UserRoundX } from 'lucide-react';
import type { Face, Person } from '../../shared/contract/people.ts';
import { formatTime } from '../../shared/videoTime.ts';
import { acceleratorOf } from '../commands/keys.ts';
import { edit } from '../engine/edits.ts';
import { useCall } from '../engine/queries.ts';
import { goTo } from '../navigation/collections.ts';
import { Button } from '../ui/Button.tsx';
import { EmptyState, Failure, Loading } from '../ui/EmptyState.tsx';
import { countOf } from '../ui/format.ts';
import { ViewHeader } from '../ui/ViewHeader.tsx';
import { nameFaces, namePerson, openPerson, searchItems, showPhotosOf } from './actions.tsx';
import { FaceList } from './FaceList.tsx';
import { FacePicture } from './FacePicture.tsx';
import { KEYS } from './keys.ts';
import styles from './People.module.css';
import { PersonReview } from './PersonReview.tsx';
import { viewFace } from './viewFace.ts';

const idsOf = (faces: Face[]) => faces.map(({ id }) => id);

function Faces({ person }: { person: Person }) {
  const { data: faces, error, refetch } = useCall('people.faces', { ids: [person.id] }, { keepPrevious: true });
  if (error) return <Failure title="The faces did not load" error={error} retry={refetch} />;
  if (!faces) return <Loading label="Loading faces" />;
  const numbers = new Map(faces.map(({ id }, index) => [id, index + 1]));
  return (
    <FaceList
      label="Faces"
      items={faces}
      nameOf={({ id, confirmed }) => `Face ${numbers.get(id)}${confirmed ? ', confirmed' : ''}`}
      onOpen={(face) => viewFace(face, faces)}
      hint="Select any face that is someone else. Enter opens its photo."
      actions={(selected) => [
        { label: 'Not this person', key: KEYS.reject, run: () => edit('faces.reject', { ids: idsOf(selected) }) },
        { label: 'Someone else…', key: KEYS.name, run: () => nameFaces(selected) },
        {
          label: 'Use as cover',
          key: KEYS.cover,
          enabled: selected.length === 1,
          run: () => edit('people.setCover', { id: person.id, faceId: selected[0].id }),
        },
      ]}
      menu={(selected) => [
        ...searchItems(selected),
        'separator',
        { label: 'Not a face', run: () => edit('faces.remove', { ids: idsOf(selected) }) },
      ]}
    >
      {(face) => (
        <>
          <FacePicture face={face} />
          {face.at !== null && <span className={styles.note}>{formatTime(face.at)}</span>}
          {face.confirmed && <Check size={18} className={styles.confirmed} />}
        </>
      )}
    </FaceList>
  );
}

/** One person's faces, or the questions about who else is them. */
export function PersonPage({ id, isReviewing }: { id: number; isReviewing: boolean }) {
  const { data: person, error, refetch } = useCall('people.get', { id }, { keepPrevious: true });
  if (error) return <Failure title="The person did not load" error={error} retry={refetch} />;
  if (person === undefined) return <Loading label="Loading faces" />;
  if (person === null) {
    const back = <Button onPress={() => goTo('people')}>Show all people</Button>;
    return (
      <EmptyState icon={UserRoundX} title="This person has no faces left" actions={back}>
        They were merged with someone, or their faces were taken away.
      </EmptyState>
    );
  }
  return (
    <div
      className={styles.frame}
      onKeyDownCapture={(event) => !isReviewing && acceleratorOf(event) === KEYS.review && openPerson(id, true)}
    >
      <div className={styles.head}>
        <FacePicture face={person.cover} className={styles.round} />
        <ViewHeader title={person.name ?? 'Unnamed'} note={countOf(person.photos, 'photo')}>
          <Button variant={person.name ? 'quiet' : 'primary'} icon={Pencil} onPress={() => namePerson(person)}>
            {person.name ? 'Rename…' : 'Name…'}
          </Button>
          {person.tagId !== null && (
            <Button variant="quiet" icon={Images} onPress={() => showPhotosOf([person])}>
              Photos
            </Button>
          )}
          {!isReviewing && (
            <Button icon={UserRoundSearch} onPress={() => openPerson(id, true)}>
              Find more
            </Button>
          )}
        </ViewHeader>
      </div>
      {isReviewing ? <PersonReview person={person} /> : <Faces person={person} />}
    </div>
  );
}
