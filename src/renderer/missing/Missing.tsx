import { CircleCheck } from 'lucide-react';
import type { MissingPhoto } from '../../shared/contract/missing.ts';
import { edit } from '../engine/edits.ts';
import { useCall } from '../engine/queries.ts';
import { Button } from '../ui/Button.tsx';
import { openDialog } from '../ui/Dialog.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { countOf } from '../ui/format.ts';
import { ItemList, ItemSection } from '../ui/ItemList.tsx';
import { confirm } from '../ui/questions.tsx';
import { ViewHeader } from '../ui/ViewHeader.tsx';
import { MissingSummary } from './MissingSummary.tsx';
import { RelinkDialog } from './RelinkDialog.tsx';

const PAGE = 100;

async function relink(photo: MissingPhoto): Promise<void> {
  const photoId = await openDialog<number>((close) => <RelinkDialog photo={photo} close={close} />);
  if (photoId) await edit('missing.relink', { id: photo.id, photoId });
}

async function forgetAll(photos: MissingPhoto[]): Promise<void> {
  const confirmed = await confirm({
    title: `Forget ${countOf(photos.length, 'photo')}?`,
    message: 'Their ratings, tags and places in albums will not return with their files. You can undo this.',
    action: 'Forget',
    danger: true,
  });
  if (confirmed) await edit('missing.forget', { ids: photos.map(({ id }) => id) });
}

function Section({ title, advice, photos }: { title: string; advice: string; photos: MissingPhoto[] }) {
  const action = (
    <Button variant="quiet" onPress={() => forgetAll(photos)}>
      Forget all…
    </Button>
  );
  return (
    <ItemSection title={title} advice={advice} action={action} items={photos} pageSize={PAGE}>
      {(photo) => (
        <li key={photo.id}>
          <MissingSummary photo={photo} />
          <Button aria-label={`Relink ${photo.name}`} onPress={() => relink(photo)}>
            Relink…
          </Button>
          <Button
            variant="quiet"
            aria-label={`Forget ${photo.name}`}
            // The next row moves up under the pointer, where a double click would forget it too.
            onClick={({ detail }) => detail <= 1 && edit('missing.forget', { ids: [photo.id] })}
          >
            Forget
          </Button>
        </li>
      )}
    </ItemSection>
  );
}

export default function Missing() {
  const query = useCall('missing.list', {});
  const count = query.data?.length;
  const empty = (
    <EmptyState icon={CircleCheck} title="Nothing is missing">
      When the file of a rated or tagged photo goes, its marks wait here.
    </EmptyState>
  );
  return (
    <>
      <ViewHeader title="Missing" note={count ? countOf(count, 'photo') : undefined} />
      <ItemList query={query} empty={empty}>
        {(photos) => (
          <>
            <Section
              title="Files that have gone"
              advice="Their marks return with them. If one has become another photo, relink it."
              photos={photos.filter(({ trashed }) => !trashed)}
            />
            <Section
              title="Moved to the trash"
              advice="Their marks return if you restore them."
              photos={photos.filter(({ trashed }) => trashed)}
            />
          </>
        )}
      </ItemList>
    </>
  );
}
