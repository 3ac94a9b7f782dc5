import { useState } from 'react';
import { ListBox, ListBoxItem } from 'react-aria-components';
import type { MissingPhoto } from '../../shared/contract/missing.ts';
import { useCall } from '../engine/queries.ts';
import { Thumbnail } from '../grid/Thumbnail.tsx';
import { Button } from '../ui/Button.tsx';
import { TextField } from '../ui/controls.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import styles from './Missing.module.css';
import { MissingSummary } from './MissingSummary.tsx';

const SHOWN = 12;

/** The photos that look most like it, or those that match what is typed. Undefined while they load. */
function useCandidates(photo: MissingPhoto, text: string) {
  const byLook = text === '' && photo.hasThumbnail;
  const query = { like: [{ source: { photoId: photo.id } }] };
  const similar = useCall('search.examples', { query, top: SHOWN }, { enabled: byLook });
  const named = useCall('photos.layout', { filter: { text } }, { enabled: !byLook, keepPrevious: true });
  const ids = byLook ? similar.data?.matches.map(({ id }) => id) : named.data?.ids.slice(0, SHOWN);
  const { data } = useCall('photos.get', { ids: ids ?? [] }, { enabled: ids !== undefined, keepPrevious: true });
  return { candidates: data, error: (byLook ? similar : named).error };
}

export function RelinkDialog({ photo, close }: { photo: MissingPhoto; close(photoId?: number): void }) {
  const [text, setText] = useState('');
  const [chosenId, setChosenId] = useState<unknown>();
  const { candidates, error } = useCandidates(photo, text.trim());
  const chosen = candidates?.find(({ id }) => id === chosenId);
  return (
    <Dialog
      title="Which photo is it now?"
      size="medium"
      onClose={() => close()}
      onSubmit={() => chosen && close(chosen.id)}
      actions={
        <>
          <Button onPress={() => close()}>Cancel</Button>
          <Button variant="primary" type="submit" isDisabled={!chosen}>
            Give it the marks
          </Button>
        </>
      }
    >
      <MissingSummary photo={photo} />
      <TextField label="Find by name, folder or tag" value={text} onChange={setText} autoFocus />
      <ListBox
        aria-label="Candidates"
        className={styles.candidates}
        layout="grid"
        selectionMode="single"
        selectionBehavior="replace"
        items={candidates ?? []}
        selectedKeys={chosen ? [chosen.id] : []}
        onSelectionChange={([id]) => setChosenId(id)}
        onAction={(id) => close(Number(id))}
        renderEmptyState={() => <p>{error?.message ?? (candidates ? 'No photo matches.' : '')}</p>}
      >
        {(candidate) => (
          <ListBoxItem id={candidate.id} textValue={candidate.name}>
            <div className={styles.thumbnail}>
              <Thumbnail photo={candidate} />
            </div>
            <small>{candidate.name}</small>
          </ListBoxItem>
        )}
      </ListBox>
    </Dialog>
  );
}
