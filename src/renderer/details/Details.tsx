import { Copyright, Info, UserPen } from 'lucide-react';
import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import { commands } from '../../shared/commands.ts';
import { PhotoColours } from '../canvas/PhotoColours.tsx';
import { InlineText } from '../corrections/InlineText.tsx';
import { useSelection } from '../navigation/selection.ts';
import { AlbumField, TagField } from '../organise/fields.tsx';
import { MarkControls } from '../organise/MarkControls.tsx';
import { useDetailsQuery } from '../organise/useMarks.ts';
import { usePeopleTags } from '../people/usePeopleTags.ts';
import { EmptyState } from '../ui/EmptyState.tsx';
import { formatBytes } from '../ui/format.ts';
import { PanelHeader } from '../ui/PanelHeader.tsx';
import { useCountItems } from '../video/itemCounts.ts';
import styles from './Details.module.css';
import { Fact } from './Fact.tsx';
import { Exposure, Facts } from './Facts.tsx';
import { Histogram } from './Histogram.tsx';
import { People } from './People.tsx';
import { Similar } from './Similar.tsx';
import { WhenAndWhere } from './WhenAndWhere.tsx';

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className={styles.part}>
      <h3>{title}</h3>
      {children}
    </div>
  );
}

function Body({ ids }: { ids: number[] }) {
  const { data: photos, isPlaceholderData } = useDetailsQuery(ids);
  // While the next selection loads, an edit goes to the photos whose values are on show.
  const [shownIds, setShownIds] = useState(ids);
  if (!isPlaceholderData && shownIds !== ids) setShownIds(ids);
  const countItems = useCountItems();
  const people = usePeopleTags();
  if (!photos) return null;
  if (photos.length === 0) return <EmptyState icon={Info} title="No longer in the library" />;
  const one = photos.length === 1 ? photos[0] : undefined;
  const shown = { photos, ids: shownIds };
  const bytes = photos.reduce((sum, photo) => sum + photo.bytes, 0);
  return (
    <div className={styles.body}>
      <div className={styles.name}>
        <h2>{one ? one.name : countItems(ids)}</h2>
        {!one && photos.length === ids.length && <p>{formatBytes(bytes)}</p>}
        <InlineText field="title" {...shown} />
        <InlineText field="caption" {...shown} />
        <MarkControls photos={photos} ids={ids} />
      </div>
      <WhenAndWhere {...shown}>
        <People {...shown} />
      </WhenAndWhere>
      <Part title="Tags">
        <TagField ids={ids} except={people} />
      </Part>
      <Part title="Albums">
        <AlbumField ids={ids} />
      </Part>
      <div className={styles.part}>
        {one && (
          <div className={styles.light}>
            <Histogram photo={one} />
            <Exposure {...one.exposure} />
          </div>
        )}
        <ul className={styles.rows}>
          {one && <Facts photo={one} />}
          <Fact icon={UserPen}>
            <InlineText field="creator" {...shown} />
          </Fact>
          <Fact icon={Copyright}>
            <InlineText field="copyright" {...shown} />
          </Fact>
        </ul>
      </div>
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
          Select one to see how it was taken, or several to rate, tag and correct them together.
        </EmptyState>
      )}
    </>
  );
}
