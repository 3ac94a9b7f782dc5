import { runCommand } from '../commands/registry.ts';
import { usePhoto } from '../engine/photos.ts';
import { useCall } from '../engine/queries.ts';
import { startPhotoDrag } from '../grid/drag.ts';
import { Thumbnail } from '../grid/Thumbnail.tsx';
import { Button } from '../ui/Button.tsx';
import { useDebounced } from '../ui/useDebounced.ts';
import { askedStarts } from '../video/state.ts';
import { openViewer } from '../viewer/state.ts';
import styles from './Details.module.css';

const SHOWN = 8;
/** Stepping through photos with a held key starts no searches. */
const DEBOUNCE_MS = 150;

function Match({ id, frameId, onOpen }: { id: number; frameId?: string; onOpen(): void }) {
  const photo = usePhoto(id);
  return (
    <button
      type="button"
      aria-label={photo?.name ?? 'Loading'}
      title={photo?.name}
      draggable
      onDragStart={(event) => startPhotoDrag(event, [id])}
      onClick={onOpen}
    >
      <Thumbnail photo={photo} frameId={frameId} />
    </button>
  );
}

export function Similar({ id }: { id: number }) {
  const debounced = useDebounced(id, DEBOUNCE_MS);
  const query = { like: [{ source: { photoId: debounced } }] };
  const { data, error } = useCall('search.examples', { query, top: SHOWN }, { topics: ['photos', 'descriptors'] });

  if (error) return <p>{error.message}</p>;
  const matches = debounced === id ? data?.matches : undefined;
  if (matches?.length === 0) return <p>There is no other photo to compare it with.</p>;

  function open(chosen: number) {
    if (!matches) return;
    for (const match of matches) if (match.at !== undefined) askedStarts.set(match.id, match.at);
    openViewer([id, ...matches.map((match) => match.id)], chosen);
  }

  return (
    <>
      <div className={styles.similar}>
        {matches?.map((match) => (
          <Match key={match.id} id={match.id} frameId={match.frameId} onOpen={() => open(match.id)} />
        ))}
      </div>
      <Button onPress={() => runCommand('findSimilar', [id])}>Show all similar photos</Button>
    </>
  );
}
