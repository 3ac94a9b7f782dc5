import type { ReactNode } from 'react';
import type { PhotoDetails } from '../../shared/contract/browse.ts';
import { CORRECTED_FIELDS } from '../../shared/corrections.ts';
import { isInOverlay } from '../commands/listen.ts';
import { anyPhotos, type Handler, useCommands } from '../commands/registry.ts';
import { engine } from '../engine/client.ts';
import { MAX_EXAMINED } from '../organise/useMarks.ts';
import { openDialog } from '../ui/Dialog.tsx';
import { toast } from '../ui/toast.tsx';
import { useCountItems } from '../video/itemCounts.ts';
import type { Subject } from './CorrectionDialog.tsx';
import { DateDialog } from './DateDialog.tsx';
import { type Changes, correct } from './edits.ts';
import { PlaceDialog } from './PlaceDialog.tsx';
import { TextsDialog } from './TextsDialog.tsx';
import { TrackDialog } from './TrackDialog.tsx';

const making = (change: Changes): Handler => ({
  when: anyPhotos,
  run: (ids) => correct(ids, change),
});

/** A label is a mark, like a rating, and stays. */
async function revertAll(ids: number[]): Promise<void> {
  const change = await correct(ids, { revert: CORRECTED_FIELDS.filter((field) => field !== 'label') });
  if (change?.changed === 0) toast('Nothing has been corrected');
}

export function useCorrectionCommands(): void {
  const countItems = useCountItems();
  const ask = (render: (subject: Subject, photos: PhotoDetails[]) => ReactNode): Handler => ({
    when: anyPhotos,
    async run(ids) {
      const photos = await engine.call('photos.details', { ids: ids.slice(0, MAX_EXAMINED) });
      if (photos.length === 0 || isInOverlay()) return;
      await openDialog((close) => render({ ids, named: countItems(ids), onClose: () => close() }, photos));
    },
  });
  useCommands({
    turnLeft: making({ rotate: 270 }),
    turnRight: making({ rotate: 90 }),
    flipHorizontal: making({ flip: 'horizontal' }),
    flipVertical: making({ flip: 'vertical' }),
    changeDate: ask((subject, photos) => (
      <DateDialog {...subject} first={photos.find(({ datePrecision }) => datePrecision === 'time') ?? photos[0]} />
    )),
    setPlace: ask((subject, photos) => <PlaceDialog {...subject} photos={photos} />),
    placeByTrack: ask((subject) => <TrackDialog {...subject} />),
    describe: ask((subject, photos) => <TextsDialog {...subject} photos={photos} />),
    revertCorrections: { when: anyPhotos, run: revertAll },
  });
}
