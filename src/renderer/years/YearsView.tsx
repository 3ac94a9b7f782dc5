import type { Filter } from '../../shared/contract/browse.ts';
import type { Overview, Period } from '../../shared/contract/years.ts';
import { Card, CardGroup, CardPage } from '../cards/Cards.tsx';
import { useWithoutHidden } from '../culling/rejected.tsx';
import { useCall } from '../engine/queries.ts';
import { navigate } from '../navigation/navigation.ts';
import { EmptyListing } from '../timeline/EmptyListing.tsx';
import { TimeScale } from '../timeline/TimeScale.tsx';
import { Button } from '../ui/Button.tsx';
import { Failure, Loading } from '../ui/EmptyState.tsx';
import { countOf, formatDate } from '../ui/format.ts';
import { ViewHeader } from '../ui/ViewHeader.tsx';
import { useToday } from './useToday.ts';

const TRIPS_NAMED_ON_A_YEAR = 3;

const days = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: 'UTC' });
const formatRange = ({ from, to }: Period) => days.formatRange(new Date(from), new Date(to));

function noteOfYear({ from: year, photos }: Period, { trips }: Overview): string {
  const largest = trips.filter(({ from }) => from.startsWith(year)).sort((a, b) => b.photos - a.photos);
  const names = [...new Set(largest.map(({ name }) => name))].slice(0, TRIPS_NAMED_ON_A_YEAR);
  return [countOf(photos, 'photo'), ...names].join(' · ');
}

function Covers({ overview, filter, today }: { overview: Overview; filter: Filter; today: string }) {
  const { years, trips, onThisDay } = overview;
  const ofPeriod = ({ from, to, coverId }: Period, name?: string) => {
    // The filter's own dates may lie inside the period.
    const dates = {
      from: filter.from && filter.from > from ? filter.from : from,
      to: filter.to && `${filter.to}~` < `${to}~` ? filter.to : to,
    };
    const trip = name ? { name, ...dates } : undefined;
    return { coverIds: [coverId], onOpen: () => navigate({ kind: 'listing', filter: { ...filter, ...dates }, trip }) };
  };
  const yearsAgo = ({ from }: Period) => Number(today.slice(0, 4)) - Number(from.slice(0, 4));
  const showAllDays = (
    <Button
      variant="quiet"
      onPress={() => navigate({ kind: 'listing', filter: { ...filter, ofAnyYear: today.slice(5) } })}
    >
      Show all years together
    </Button>
  );

  return (
    <CardPage label="Years and trips">
      {onThisDay.length > 0 && (
        <CardGroup title="On this day" layout="strip" action={onThisDay.length > 1 && showAllDays}>
          {onThisDay.map((day) => (
            <Card
              key={day.from}
              title={`${countOf(yearsAgo(day), 'year')} ago`}
              note={`${formatDate(day.from)} · ${countOf(day.photos, 'photo')}`}
              {...ofPeriod(day)}
            />
          ))}
        </CardGroup>
      )}
      <CardGroup title={onThisDay.length + trips.length > 0 ? 'Years' : undefined} layout="large">
        {years.map((year) => (
          <Card key={year.from} title={year.from} note={noteOfYear(year, overview)} {...ofPeriod(year)} />
        ))}
      </CardGroup>
      {trips.length > 0 && (
        <CardGroup title="Trips">
          {trips.map((trip) => (
            <Card
              key={trip.from}
              title={trip.name}
              note={`${formatRange(trip)} · ${countOf(trip.photos, 'photo')}`}
              {...ofPeriod(trip, trip.name)}
            />
          ))}
        </CardGroup>
      )}
    </CardPage>
  );
}

/** Covers of the years, the trips, and this day in earlier years. */
export default function YearsView({ filter }: { filter: Filter }) {
  const today = useToday();
  const { data, error, refetch } = useCall(
    'years.overview',
    { filter: useWithoutHidden(filter), today },
    { keepPrevious: true },
  );
  const counts = data && [
    countOf(data.years.length, 'year'),
    data.trips.length > 0 && countOf(data.trips.length, 'trip'),
  ];

  function body() {
    if (error) return <Failure title="The years did not load" error={error} retry={refetch} />;
    if (!data) return <Loading label="Loading years" />;
    if (data.years.length === 0) return <EmptyListing filter={filter} />;
    return <Covers overview={data} filter={filter} today={today} />;
  }
  return (
    <>
      <ViewHeader title="Years" note={counts?.filter(Boolean).join(', ')}>
        <TimeScale />
      </ViewHeader>
      {body()}
    </>
  );
}
