import { Calendar, MapPin } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CommandId } from '../../shared/commands.ts';
import type { PhotoDetails } from '../../shared/contract/browse.ts';
import { placeLabel } from '../../shared/places.ts';
import { runCommand } from '../commands/registry.ts';
import { takeOfferedPositions } from '../corrections/edits.ts';
import { Offer } from '../corrections/Offer.tsx';
import { Revert } from '../corrections/Revert.tsx';
import { describeDate, describePosition } from '../corrections/words.ts';
import { useCall } from '../engine/queries.ts';
import { SmallMap } from '../places/SmallMap.tsx';
import { countOf, formatNumber, wallClockFormat } from '../ui/format.ts';
import styles from './Details.module.css';
import { Fact, joined } from './Fact.tsx';

const fullDate = wallClockFormat({ dateStyle: 'full' });
const time = wallClockFormat({ timeStyle: 'medium' });

/** `photos` are the first of `ids`. */
interface Props {
  photos: PhotoDetails[];
  ids: number[];
}

function noteOnDate({ takenAt, offset, datePrecision, dateSource }: PhotoDetails): string {
  if (datePrecision === 'guess') return 'A guess, from when the file was saved';
  return joined(
    datePrecision === 'time' && time(takenAt),
    offset && `UTC${offset}`,
    dateSource === 'name' && 'From the file’s name',
  );
}

function wordsForDates({ photos, ids }: Props): [string, string?] {
  const [one] = photos;
  if (ids.length === 1)
    return [one.datePrecision === 'guess' ? fullDate(one.takenAt) : describeDate(one, fullDate), noteOnDate(one)];
  if (photos.length < ids.length) return ['Change the dates'];
  const sorted = photos.toSorted((a, b) => a.takenAt.localeCompare(b.takenAt));
  const ends = [sorted[0], sorted[sorted.length - 1]].map(({ takenAt, datePrecision }) =>
    describeDate({ takenAt, datePrecision: datePrecision === 'guess' ? 'day' : datePrecision }),
  );
  const guesses = photos.filter(({ datePrecision }) => datePrecision === 'guess').length;
  return [
    [...new Set(ends)].join(' – '),
    guesses > 0 ? countOf(guesses, 'date is a guess', 'dates are guesses') : undefined,
  ];
}

const nameOfPlace = ({ place, gps }: PhotoDetails) => (place ? placeLabel(place) : gps && describePosition(gps));

function wordsForPlaces({ photos, ids }: Props): [string | undefined, string?] {
  const [one] = photos;
  if (ids.length === 1) {
    const inFile = one.placeInFile !== nameOfPlace(one) && one.placeInFile;
    return [nameOfPlace(one) ?? undefined, joined(inFile, one.place && one.gps && describePosition(one.gps))];
  }
  if (photos.length < ids.length) return ['Set the place'];
  const names = photos.flatMap((photo) => nameOfPlace(photo) ?? []);
  const { size } = new Set(names);
  const without =
    size > 0 && names.length < photos.length
      ? `${formatNumber(photos.length - names.length)} without a place`
      : undefined;
  return [size > 1 ? countOf(size, 'place') : names[0], without];
}

function Editable({
  command,
  purpose,
  ids,
  text,
}: {
  command: CommandId;
  purpose: string;
  ids: number[];
  text?: string;
}) {
  return (
    <button
      type="button"
      className={styles.editable}
      data-empty={!text || undefined}
      title={purpose}
      onClick={() => runCommand(command, ids)}
    >
      {text ?? purpose}
    </button>
  );
}

/** `children` are more rows, which come before the map. */
export function WhenAndWhere({ children, ...props }: Props & { children: ReactNode }) {
  const { photos, ids } = props;
  const [date, aboutDate] = wordsForDates(props);
  const [place, aboutPlace] = wordsForPlaces(props);
  const gps = ids.length === 1 ? photos[0].gps : null;
  // Of a larger selection, the dialog for its place makes the offer.
  const mayBeOffered = photos.length === ids.length && photos.some((photo) => !photo.gps);
  const offers = useCall('positions.offers', { ids: mayBeOffered ? ids : [] }, { enabled: mayBeOffered }).data ?? [];
  return (
    <div className={styles.part}>
      <ul className={styles.rows}>
        <Fact icon={Calendar} more={aboutDate} actions={<Revert field="date" {...props} />}>
          <Editable command="changeDate" purpose="Change the date" ids={ids} text={date} />
        </Fact>
        <Fact icon={MapPin} more={aboutPlace} actions={<Revert field="gps" {...props} />}>
          <Editable command="setPlace" purpose={place ? 'Change the place' : 'Add a place'} ids={ids} text={place} />
        </Fact>
        {children}
      </ul>
      <Offer offers={offers} isAlone={ids.length === 1} onTake={() => takeOfferedPositions(ids)} />
      {gps && <SmallMap position={gps} />}
    </div>
  );
}
