import { CircleCheck, Hourglass, RefreshCw, Sparkles } from 'lucide-react';
import type { Filter } from '../../shared/contract/browse.ts';
import { useCommands } from '../commands/registry.ts';
import { useStatus } from '../engine/queries.ts';
import { ModelOffer, useModel } from '../search/models/ModelOffer.tsx';
import { Button } from '../ui/Button.tsx';
import { EmptyState, Failure, Loading, Notice } from '../ui/EmptyState.tsx';
import { countOf } from '../ui/format.ts';
import { ViewHeader } from '../ui/ViewHeader.tsx';
import { Sorter } from './Sorter.tsx';
import { redoStep, undoStep } from './state.ts';
import { usePiles } from './usePiles.ts';

export default function ToSort({ filter }: { filter: Filter }) {
  const { shown, count, position, aspects, features, error, retry, isBusy, isSaving, isOutdated, sortAgain, name } =
    usePiles(filter);
  const model = useModel('subject')?.state;
  const hasPhotos = useStatus((status) => status.photos > 0);
  useCommands({ undo: undoStep, redo: redoStep }, 'view');
  const photos = shown?.reduce((sum, { ids }) => sum + ids.length, 0);

  function notice() {
    if (!photos) return null;
    if (model !== 'installed' && model !== 'unsupported') {
      return (
        <Notice icon={Sparkles} actions={<ModelOffer model="subject" />}>
          These piles go by look. With the subject model, they go by what is in the photos.
        </Notice>
      );
    }
    if (isBusy) {
      const text = features === 'classic' && model === 'installed' ? 'so these piles go by look' : 'so more may follow';
      return <Notice icon={Hourglass}>Photos are still being indexed, {text}.</Notice>;
    }
    return isOutdated && <Notice icon={RefreshCw}>There is more to go on now. Sort again to take it in.</Notice>;
  }

  function body() {
    if (error) return <Failure title="The photos could not be sorted" error={error} retry={retry} />;
    if (!shown) return <Loading label="Sorting photos into piles…" />;
    if (shown.length > 0)
      return <Sorter piles={shown} position={position} aspects={aspects} isSaving={isSaving} onName={name} />;
    return (
      <EmptyState icon={CircleCheck} title={hasPhotos ? 'All sorted' : 'Nothing to sort yet'}>
        {Object.keys(filter).length > 0
          ? 'No untagged photo matches the filters.'
          : 'Photos without a tag appear here, in piles by subject.'}
      </EmptyState>
    );
  }

  return (
    <>
      <ViewHeader
        title="To sort"
        note={photos ? `${countOf(photos, 'untagged photo')} · ${countOf(count ?? 0, 'pile')}` : undefined}
      >
        {Boolean(photos) && (
          <Button variant={isOutdated ? 'plain' : 'quiet'} icon={RefreshCw} onPress={sortAgain}>
            Sort again
          </Button>
        )}
      </ViewHeader>
      {notice()}
      {body()}
    </>
  );
}
