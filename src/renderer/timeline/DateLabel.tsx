import { useEffect, useState } from 'react';
import { useCall } from '../engine/queries.ts';
import { useView } from '../navigation/navigation.ts';
import { formatDate, formatMonth, wallClockFormat } from '../ui/format.ts';
import { topicsOfListing } from './listing.ts';

/** The narrowest label, in pixels, that has room for the weekday or the month's whole name. */
const MIN_WIDE_LABEL = 160;
const WIDTH_OF_LETTER = 7;
/** Months that a drag of the scrubber merely passes are not asked about, and thumbnails go first. */
const ASK_AFTER_MS = 120;

const longDay = wallClockFormat({ weekday: 'short', day: 'numeric', month: 'long', year: 'numeric' });
const shortMonth = wallClockFormat({ month: 'short', year: 'numeric' });

function usePlaceOf(date: string): string | undefined {
  const { filter } = useView();
  const [hasStayed, setHasStayed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setHasStayed, ASK_AFTER_MS, true);
    return () => clearTimeout(timer);
  }, []);
  const options = { enabled: hasStayed, topics: topicsOfListing(filter) };
  return useCall('years.placesOfMonth', { filter, month: date.slice(0, 7) }, options).data?.[date];
}

/** A day (`2024-06-01`) or a month (`2024-06`) of the timeline, and where its photos were taken. */
export function DateLabel({ date, width }: { date: string; width: number }) {
  const place = usePlaceOf(date);
  const isWide = width >= MIN_WIDE_LABEL + (place ? (place.length + 3) * WIDTH_OF_LETTER : 0);
  const [wide, narrow] = date.length > 7 ? [longDay, formatDate] : [formatMonth, shortMonth];
  const text = (isWide ? wide : narrow)(date);
  return place ? <span title={place}>{`${text} · ${place}`}</span> : text;
}
