import { ChevronRight } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { Filter } from '../../shared/contract/browse.ts';
import type { ListedPlace } from '../../shared/contract/places.ts';
import { isSameName } from '../../shared/places.ts';
import { Card, CardGroup, CardPage } from '../cards/Cards.tsx';
import { useWithoutHidden } from '../culling/rejected.tsx';
import { useCall } from '../engine/queries.ts';
import { navigate } from '../navigation/navigation.ts';
import { useExpanded } from '../sidebar/rows.tsx';
import { Button } from '../ui/Button.tsx';
import { Failure, Loading } from '../ui/EmptyState.tsx';
import { countOf } from '../ui/format.ts';
import styles from './Places.module.css';

interface Country {
  country: string | null;
  count: number;
  places: ListedPlace[];
}

const SHOWN_AT_FIRST = 12;

function byCountry(places: ListedPlace[]): Country[] {
  return [...Map.groupBy(places, ({ country }) => country)]
    .map(([country, places]) => ({ country, places, count: places.reduce((sum, { count }) => sum + count, 0) }))
    .sort((a, b) => Number(a.country === null) - Number(b.country === null) || b.count - a.count);
}

function CountryCards({ country, count, places, filter }: Country & { filter: Filter }) {
  const [isWhole, setWhole] = useExpanded(`places:${country}`, false);
  const open = (place: Filter['place']) => navigate({ kind: 'listing', filter: { ...filter, place } });
  const title = country ?? 'No country given';
  const actions = (
    <div className={styles.actions}>
      {places.length > SHOWN_AT_FIRST && (
        <Button variant="quiet" aria-expanded={isWhole} onPress={() => setWhole(!isWhole)}>
          {isWhole ? 'Fewer places' : `All ${countOf(places.length, 'place')}`}
        </Button>
      )}
      <Button variant="quiet" aria-label={`${countOf(count, 'photo')} in ${title}`} onPress={() => open({ country })}>
        {countOf(count, 'photo')}
        <ChevronRight />
      </Button>
    </div>
  );
  return (
    <CardGroup title={title} action={actions}>
      {(isWhole ? places : places.slice(0, SHOWN_AT_FIRST)).map(({ city, region, count, coverId }) => (
        <Card
          key={`${city}\n${region}`}
          title={city ?? region ?? (places.length > 1 ? `Elsewhere in ${title}` : title)}
          note={[countOf(count, 'photo'), city && !isSameName(city, region) && region].filter(Boolean).join(' · ')}
          coverIds={[coverId]}
          onOpen={() => open({ city, region, country })}
        />
      ))}
    </CardGroup>
  );
}

/** Countries and their cities, the most photographed first. */
export function PlaceList({ filter, empty }: { filter: Filter; empty: ReactNode }) {
  const {
    data: places,
    error,
    refetch,
  } = useCall('places.list', { filter: useWithoutHidden(filter) }, { keepPrevious: true });
  const countries = useMemo(() => byCountry(places ?? []), [places]);
  if (error) return <Failure title="The places did not load" error={error} retry={refetch} />;
  if (!places) return <Loading label="Loading places" />;
  if (places.length === 0) return empty;
  return (
    <CardPage label="Places by country">
      <div className={styles.countries}>
        {countries.map((country) => (
          <CountryCards key={country.country} {...country} filter={filter} />
        ))}
      </div>
    </CardPage>
  );
}
