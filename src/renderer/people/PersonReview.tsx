import { CircleCheck } from 'lucide-react';
import { useState } from 'react';
import { VisuallyHidden } from 'react-aria-components';
import type { Person, Question } from '../../shared/contract/people.ts';
import { edit } from '../engine/edits.ts';
import { useCall } from '../engine/queries.ts';
import { goBack } from '../navigation/navigation.ts';
import { type PageAnswer, ReviewPage } from '../review/ReviewPage.tsx';
import { Button } from '../ui/Button.tsx';
import { EmptyState, Failure, Loading } from '../ui/EmptyState.tsx';
import { countOf } from '../ui/format.ts';
import { FacePicture } from './FacePicture.tsx';
import styles from './People.module.css';
import { viewFace } from './viewFace.ts';

const PAGE = 24;
const MAX_QUESTIONS = 1000;

/** "Is this the same person?", a page at a time. Faces that the person has already start ticked. */
export function PersonReview({ person }: { person: Person }) {
  // Skipped questions return on the next visit.
  const [skipped, setSkipped] = useState<ReadonlySet<number>>(new Set());
  const top = Math.min(MAX_QUESTIONS, PAGE + skipped.size);
  const { data, error, refetch, isPlaceholderData } = useCall(
    'people.questions',
    { id: person.id, top },
    { keepPrevious: true },
  );
  if (error) return <Failure title="The questions did not load" error={error} retry={refetch} />;
  if (!data) return <Loading label="Looking for more faces…" />;

  const questions = new Map(data.filter(({ face }) => !skipped.has(face.id)).map((each) => [each.face.id, each]));
  const questionOf = (id: number) => questions.get(id) as Question;
  const { sure = [], doubtful = [] } = Object.groupBy(questions.keys(), (id) =>
    questionOf(id).face.personId === person.id ? 'sure' : 'doubtful',
  );

  async function answer({ yes, no, skip }: PageAnswer) {
    if (yes.length + no.length > 0) await edit('people.answer', { id: person.id, same: yes, different: no });
    await refetch();
    setSkipped(new Set([...skipped, ...skip]));
  }

  function tile(id: number) {
    const { face, photos } = questionOf(id);
    const note = [face.personId !== person.id && face.name, photos > 1 && countOf(photos, 'photo')].filter(Boolean);
    return (
      <>
        <FacePicture face={face} className={styles.asked} />
        <VisuallyHidden>Face </VisuallyHidden>
        {note.length > 0 && <span className={styles.note}>{note.join(' · ')}</span>}
      </>
    );
  }

  return (
    <>
      <ReviewPage
        label="Is this the same person?"
        question={person.name ? `Is this ${person.name}?` : 'Is this the same person?'}
        action="Confirm"
        doubtful={doubtful}
        sure={sure}
        renderTile={tile}
        onAnswer={answer}
        photoOf={(id) => questionOf(id).face.photoId}
        onOpen={(id, page) =>
          viewFace(
            questionOf(id).face,
            page.map((each) => questionOf(each).face),
          )
        }
      />
      {questions.size === 0 && !isPlaceholderData && (
        <EmptyState
          icon={CircleCheck}
          title="No more questions"
          actions={
            <Button autoFocus onPress={goBack}>
              Done
            </Button>
          }
        >
          For the same person at another age, give both groups the same name, or merge them.
        </EmptyState>
      )}
    </>
  );
}
