import { Info } from 'lucide-react';
import { type ReactNode, useDeferredValue, useMemo } from 'react';
import { commands } from '../../shared/commands.ts';
import { PhotoColours } from '../canvas/PhotoColours.tsx';
import { useSelection } from '../navigation/selection.ts';
import { AlbumField, TagField } from '../organise/fields.tsx';
import { MarkControls } from '../organise/MarkControls.tsx';
import { useDetails } from '../organise/useMarks.ts';
import { EmptyState } from '../ui/EmptyState.tsx';
import { formatBytes, formatDate } from '../ui/format.ts';
import { PanelHeader } from '../ui/PanelHeader.tsx';
import { useCountItems } from '../video/itemCounts.ts';
import styles from './Details.module.css';
import { Exposure, Facts } from './Facts.tsx';
import { Histogram } from './Histogram.tsx';
import { Similar } from './Similar.tsx';

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className={styles.part}>
      <h3>{title}</h3>
      {children}
    </div>
  );
}

function Body({ ids }: { ids: number[] }) {
  const photos = useDetails(ids);
  const countItems = useCountItems();
  if (!photos) return null;
  if (photos.length === 0) return <EmptyState icon={Info} title="No longer in the library" />;
  const one = photos.length === 1 ? photos[0] : undefined;
  const days = photos.map((photo) => photo.takenAt.slice(0, 10)).sort();
  const span = [...new Set([days[0], days[days.length - 1]])].map(formatDate).join(' – ');
  const bytes = photos.reduce((sum, photo) => sum + photo.bytes, 0);
  return (
    <div className={styles.body}>
      {one && (
        <div className={styles.light}>
          <Histogram photo={one} />
          <Exposure {...one.exposure} />
        </div>
      )}
      <div className={styles.name}>
        <h2>{one ? one.name : countItems(ids)}</h2>
        {one
          ? [...new Set([one.title, one.caption])].map((text) => text && <p key={text}>{text}</p>)
          : photos.length === ids.length && <p>{`${span} · ${formatBytes(bytes)}`}</p>}
        <MarkControls photos={photos} ids={ids} />
      </div>
      {one && <Facts photo={one} />}
      <Part title="Tags">
        <TagField ids={ids} />
      </Part>
      <Part title="Albums">
        <AlbumField ids={ids} />
      </Part>
      {one && (
        <Part title="Colours">
          <PhotoColours id={one.id} />
        </Part>
      )}
      {one && (
        <Part title="Similar photos">
          <Similar id={one.id} />
        </Part>
      )}
    </div>
  );
}

/** What is known of the selected photos, and the marks that the user has given them. */
export function Details({ untitled }: { untitled?: boolean }) {
  const selected = useDeferredValue(useSelection((selection) => selection.ids));
  const ids = useMemo(() => [...selected], [selected]);
  return (
    <>
      {!untitled && <PanelHeader title="Details" close="Close the details" shortcut={commands.toggleDetails.key} />}
      {ids.length > 0 ? (
        <Body ids={ids} />
      ) : (
        <EmptyState icon={Info} title="No photo is selected">
          Select one to see how it was taken, or several to rate and tag them together.
        </EmptyState>
      )}
    </>
  );
}
