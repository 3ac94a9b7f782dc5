import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { spreadOver } from '../../shared/spread.ts';
import { loadPhotos, usePhoto } from '../engine/photos.ts';
import { useCall } from '../engine/queries.ts';
import { useView } from '../navigation/navigation.ts';
import { formatDate, formatMonth, wallClockFormat } from '../ui/format.ts';
import { topicsOfListing } from './listing.ts';

/** The narrowest label, in pixels, that has room for the weekday or the month's whole name. */
const MIN_WIDE_LABEL = 160;
const WIDTH_OF_LETTER = 7;
/** Months that a drag of the scrubber merely passes are not asked about, and thumbnails go first. */
const ASK_AFTER_MS = 120;
const GUESSES_EXAMINED = 50;

const longDay = wallClockFormat({ weekday: 'short', day: 'numeric', month: 'long', year: 'numeric' });
const shortMonth = wallClockFormat({ month: 'short', year: 'numeric' });

function usePlaceOf(date: string): string | undefined {
  const { filter } = useView();
  const [hasStayed, setHasStayed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setHasStayed, ASK_AFTER_MS, true);
    return () => clearTimeout(timer);
  }, []);
  const options = { enabled: hasStayed && date.length > 4, topics: topicsOfListing(filter) };
  return useCall('years.placesOfMonth', { filter, month: date.slice(0, 7) }, options).data?.[date];
}

/** Whether these photos are dated only by when their files were saved. */
function useAreGuessed(ids: number[]): boolean {
  const enabled = usePhoto(ids[0])?.datePrecision === 'guess';
  const examined = enabled ? spreadOver(ids, GUESSES_EXAMINED) : [];
  const { data } = useQuery({
    queryKey: ['dated photos', examined],
    meta: { topics: ['photos'] },
    // The grid has most of them already.
    queryFn: () => loadPhotos(examined),
    placeholderData: keepPreviousData,
    enabled,
  });
  return enabled && data?.every(({ datePrecision }) => datePrecision === 'guess') === true;
}

/** A day (`2024-06-01`), month (`2024-06`) or year of the timeline, and where its photos were taken. */
export function DateLabel({ date, width, ids }: { date: string; width: number; ids: number[] }) {
  const place = usePlaceOf(date);
  const doubt = useAreGuessed(ids) ? ' (a guess)' : '';
  if (date.length === 4) return `Some time in ${date}`;
  const isWide = width >= MIN_WIDE_LABEL + ((place ? place.length + 3 : 0) + doubt.length) * WIDTH_OF_LETTER;
  const [wide, narrow] = date.length > 7 ? [longDay, formatDate] : [formatMonth, shortMonth];
  const text = (isWide ? wide : narrow)(date) + doubt;
  return place ? <span title={place}>{`${text} · ${place}`}</span> : text;
}
