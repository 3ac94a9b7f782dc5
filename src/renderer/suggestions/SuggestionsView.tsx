import { useQuery } from '@tanstack/react-query';
import { CircleCheck, Ellipsis, Hourglass, Info, LayoutGrid, Shapes, Tag as TagIcon, Users } from 'lucide-react';
import { type CSSProperties, useEffect, useState } from 'react';
import type { Filter } from '../../shared/contract/browse.ts';
import type { Tag } from '../../shared/contract/organise.ts';
import type { Rect } from '../../shared/contract/query.ts';
import type { Suggestions } from '../../shared/contract/suggestions.ts';
import { flatten } from '../../shared/trees.ts';
import { engine } from '../engine/client.ts';
import { edit } from '../engine/edits.ts';
import { callOptions, useCall } from '../engine/queries.ts';
import { goTo } from '../navigation/collections.ts';
import { replaceView } from '../navigation/navigation.ts';
import { Shape } from '../region/Shape.tsx';
import { type PageAnswer, ReviewPage } from '../review/ReviewPage.tsx';
import { ModelOffer, useModel } from '../search/models/ModelOffer.tsx';
import { usePicture } from '../search/picture/usePicture.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { EmptyState, Failure, Loading, Notice } from '../ui/EmptyState.tsx';
import { countOf, formatNumber } from '../ui/format.ts';
import { MenuButton } from '../ui/Menu.tsx';
import { ViewHeader } from '../ui/ViewHeader.tsx';
import { openViewer } from '../viewer/state.ts';
import { BOX_KEY, questionsOf, TOP } from './questions.ts';
import styles from './Suggestions.module.css';
import { teachByBox } from './teaching.tsx';

/** It fills the tile only if that crops little, since a crop could hide the very thing that is asked about. */
function SuggestedPhoto({ id, rect }: { id: number; rect: Rect | undefined }) {
  const picture = usePicture({ photoId: id });
  if (!picture) return null;
  const fills = !rect && picture.aspect > 1.25 && picture.aspect < 1.55;
  return (
    <div
      className={styles.photo}
      data-fills={fills || undefined}
      style={{ '--aspect': picture.aspect } as CSSProperties}
    >
      <div>
        <img src={picture.thumbnail} alt={picture.name} draggable={false} />
        {rect && <Shape rects={[rect]} />}
      </div>
    </div>
  );
}

function Notes({ suggestions: { features, notes, obstacle } }: { suggestions: Suggestions }) {
  const state = useModel('subject')?.state;
  const offersModel = features !== 'learned' && state && state !== 'installed' && state !== 'unsupported';
  const lines = [
    ...(offersModel ? ['These go by colour and texture. The subject model knows what photos show.'] : []),
    ...notes.slice(obstacle ? 1 : 0),
  ];
  if (lines.length === 0) return null;
  return (
    <Notice icon={Info} actions={offersModel && <ModelOffer model="subject" />}>
      {lines.join(' ')}
    </Notice>
  );
}

function NothingToAsk({ tag, suggestions, onInsist }: { tag: Tag; suggestions: Suggestions; onInsist(): void }) {
  const showPhotos = (
    <Button variant="primary" autoFocus onPress={() => goTo('listing', tag.photos > 0 ? { tagIds: [tag.id] } : {})}>
      {tag.photos > 0 ? `Show ${countOf(tag.photos, 'photo')}` : 'Show all photos'}
    </Button>
  );
  const actions = (
    <>
      {suggestions.unsure.length > 0 && <Button onPress={onInsist}>Look at weaker matches</Button>}
      {showPhotos}
    </>
  );
  const [icon, title, text] = (
    {
      'no-examples': [
        TagIcon,
        'Nothing to learn from yet',
        'Give this tag to a few photos, and it finds others like them.',
      ],
      'not-indexed': [Hourglass, 'Not indexed yet', 'Suggestions come once the photos of this tag are indexed.'],
      'nothing-in-common': [
        Shapes,
        'These photos show nothing in common',
        'A tag learns what its photos show. If this one is about a single thing in them, teach it by a box.',
      ],
      person: [
        Users,
        'This tag is a person',
        'A whole photo does not tell one person from another. People finds more of them by their face.',
      ],
      done: [CircleCheck, 'Nothing more to suggest', 'When new photos fit this tag, the sidebar says so.'],
    } as const
  )[suggestions.obstacle ?? 'done'];
  return (
    <EmptyState icon={icon} title={title} actions={actions}>
      {text}
    </EmptyState>
  );
}

function Review({ tag }: { tag: Tag }) {
  const tagId = tag.id;
  const [insists, setInsists] = useState(false);
  const [isAsking, setAsking] = useState(false);
  const { data, error, refetch } = useQuery({
    // Indexing must not change a page under the user's eyes.
    ...callOptions('suggestions.forTag', { tagId, top: TOP }, isAsking ? ['marks', 'models'] : undefined),
    gcTime: 0,
  });
  const questions = data && questionsOf(data, insists);
  const hasQuestions = Boolean(questions?.doubtful.length || questions?.sure.length);
  useEffect(() => setAsking(hasQuestions), [hasQuestions]);
  // Not worth a message: the count would only stay a little longer.
  useEffect(() => () => void engine.call('suggestions.markReviewed', { tagId }).catch(() => {}), [tagId]);

  async function answer(page: PageAnswer) {
    if (await edit('suggestions.answer', { tagId, ...page })) await refetch();
    if (page.yes.length === 0) setInsists(false);
  }

  function body() {
    if (error) return <Failure title="The suggestions did not load" error={error} retry={refetch} />;
    if (!data || !questions) return <Loading label="Looking for more" />;
    const rects = new Map([...data.matches, ...data.unsure].map(({ id, rect }) => [id, rect]));
    return (
      <>
        <Notes suggestions={data} />
        {!hasQuestions && <NothingToAsk tag={tag} suggestions={data} onInsist={() => setInsists(true)} />}
        <ReviewPage
          {...questions}
          label="Suggested photos"
          question={`Are these “${tag.name}”?`}
          action="Tag"
          renderTile={(id) => <SuggestedPhoto id={id} rect={rects.get(id)} />}
          onAnswer={answer}
          onOpen={(id, page) => openViewer(page, id)}
          keys={{ [BOX_KEY]: (id) => teachByBox(id, tag.path) }}
        />
      </>
    );
  }

  const good = data?.good ? `${data.hasMore ? 'over ' : ''}${formatNumber(data.good)} more likely` : undefined;
  return (
    <>
      <ViewHeader title={tag.path} note={[`${countOf(tag.photos, 'photo')} tagged`, good].filter(Boolean).join(' · ')}>
        <IconButton
          icon={LayoutGrid}
          label="Show the tagged photos"
          onPress={() => goTo('listing', { tagIds: [tagId] })}
        />
        <MenuButton
          label="Review"
          items={[{ label: 'Forget answers, boxes and phrases', run: () => edit('suggestions.forget', { tagId }) }]}
        >
          <IconButton icon={Ellipsis} label="More actions" />
        </MenuButton>
      </ViewHeader>
      {body()}
    </>
  );
}

/** The review of one tag. The filter names it, so that the view follows a merge. */
export default function SuggestionsView({ filter }: { filter: Filter }) {
  const tagId = filter.tagIds?.[0];
  const tag = flatten(useCall('tags.list', {}).data ?? []).find(({ id }) => id === tagId);
  useEffect(() => {
    if (!tagId) replaceView({ kind: 'listing', filter: {} });
  }, [tagId]);
  return tag ? <Review key={tag.id} tag={tag} /> : <Loading label="Looking for more" />;
}
