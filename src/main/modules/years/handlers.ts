import type { Filter } from '../../../shared/contract/browse.ts';
import type { Period, Trip, yearsCalls } from '../../../shared/contract/years.ts';
import { refreshPlaces } from '../../library/places.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { namesOfTowns } from './algorithm/placeNames.ts';
import { type FoundTrip, findTrips } from './algorithm/trips.ts';
import { type Day, listDays, listStops, periodOf, placesOfMonth } from './days.ts';

function yearsOf(days: Day[]): Period[] {
  return Array.from(
    Map.groupBy(days, ({ day }) => day.slice(0, 4)),
    ([year, some]) => periodOf(year, year, some),
  );
}

/** Both lists run oldest first. A trip without photos is left out. */
function tripsOf(days: Day[], found: FoundTrip[]): Trip[] {
  let next = 0;
  return found.flatMap(({ name, from, to }) => {
    while (next < days.length && days[next].day < from) next++;
    const start = next;
    while (next < days.length && days[next].day <= to) next++;
    return next > start ? { name, ...periodOf(from, to, days.slice(start, next)) } : [];
  });
}

export function yearsHandlers({ db }: EngineContext): HandlersOf<typeof yearsCalls> {
  let known: { revision: number; trips: FoundTrip[] } | undefined;
  function allTrips(): FoundTrip[] {
    refreshPlaces(db);
    const revision = db.revision('photos', 'folders');
    if (known?.revision !== revision) known = { revision, trips: findTrips(listStops(db)) };
    return known.trips;
  }

  function onThisDay(filter: Filter, today: string): Period[] {
    const ofAnyYear = today.slice(5);
    if (!ofAnyYear.startsWith(filter.ofAnyYear ?? '')) return [];
    return listDays(db, { ...filter, ofAnyYear })
      .filter(({ day }) => day < today)
      .map((day) => periodOf(day.day, day.day, [day]));
  }

  return {
    'years.overview'({ filter, today }) {
      const days = listDays(db, filter);
      return {
        years: yearsOf(days).reverse(),
        trips: tripsOf(days, allTrips()).reverse(),
        onThisDay: onThisDay(filter, today).reverse(),
      };
    },

    'years.placesOfMonth'({ filter, month }) {
      const places = placesOfMonth(db, filter, month);
      const groups = Map.groupBy(places, ({ day }) => day).set(month, places);
      return Object.fromEntries(Array.from(groups, ([date, some]) => [date, namesOfTowns(some)]));
    },
  };
}
