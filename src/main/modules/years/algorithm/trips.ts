// A trip is a run of days far from home. Home is wherever photos are taken month after month, so it follows a move.
import type { Position } from '../../../../shared/places.ts';
import { type CountedPlace, nameOfTrip } from './placeNames.ts';

/** The photos of one day in one place. */
export interface Stop extends CountedPlace, Position {
  /** As `2024-06-01`. */
  day: string;
}

export interface FoundTrip {
  name: string;
  from: string;
  to: string;
}

const AWAY_KM = 80;
/** Stops within this distance of the first of them are one area. */
const AREA_KM = 40;
/** Home is judged from this many months on either side, which is too few to hold a yearly holiday three times. */
const MONTHS_AROUND = 9;
/** The most visited area is home with photos in so many of those months, and any other area with more. */
const MIN_MONTHS = { mainHome: 3, otherHome: 6 };
/** The days of leaving and of returning have photos from home too. */
const MIN_SHARE_AWAY = 1 / 3;
const MAX_DAYS_WITHOUT_PHOTOS = 3;
const MIN_PHOTOS = { severalDays: 3, oneDay: 15 };

const EARTH_RADIUS_KM = 6371;
const RADIANS = Math.PI / 180;

/** By the haversine formula. */
function isWithin(km: number, a: Position, b: Position): boolean {
  const [north, east] = [(b.lat - a.lat) * RADIANS, (b.lon - a.lon) * RADIANS];
  if (Math.abs(north) * EARTH_RADIUS_KM > km) return false;
  const haversine =
    Math.sin(north / 2) ** 2 + Math.cos(a.lat * RADIANS) * Math.cos(b.lat * RADIANS) * Math.sin(east / 2) ** 2;
  return 2 * EARTH_RADIUS_KM * Math.asin(Math.sqrt(haversine)) <= km;
}

const monthNumber = (day: string) => Number(day.slice(0, 4)) * 12 + Number(day.slice(5, 7));
const dayNumber = (day: string) => Date.parse(day) / 86_400_000;
const photosOf = (stops: Stop[]) => stops.reduce((sum, { photos }) => sum + photos, 0);

interface Area {
  centre: Stop;
  months: Set<number>;
}

/** Only those that were visited often enough to be a home. */
function areasOf(stops: Stop[]): Area[] {
  // An area is listed under its own degree of latitude and the two beside it, so that a stop looks in one list.
  const byDegree = new Map<number, Area[]>();
  const areas: Area[] = [];
  for (const stop of stops) {
    const degree = Math.floor(stop.lat);
    let area = byDegree.get(degree)?.find(({ centre }) => isWithin(AREA_KM, centre, stop));
    if (!area) {
      area = { centre: stop, months: new Set() };
      areas.push(area);
      for (const near of [degree - 1, degree, degree + 1])
        if (!byDegree.get(near)?.push(area)) byDegree.set(near, [area]);
    }
    area.months.add(monthNumber(stop.day));
  }
  // The same weeks of every year are a holiday.
  return areas.filter(({ months }) => new Set(months.values().map((month) => month % 12)).size >= MIN_MONTHS.mainHome);
}

function homesAmong(areas: Area[], counts: (month: number) => boolean): Stop[] {
  return areas
    .map(({ centre, months }) => ({ centre, months: [...months].filter(counts).length }))
    .sort((a, b) => b.months - a.months)
    .filter(({ months }, rank) => months >= (rank === 0 ? MIN_MONTHS.mainHome : MIN_MONTHS.otherHome))
    .map(({ centre }) => centre);
}

/** Returns a look-up of the homes of a day. Years with few photos take the home of all time. */
function homeFinder(stops: Stop[]): (day: string) => Stop[] {
  const areas = areasOf(stops);
  const ofAllTime = homesAmong(areas, () => true).slice(0, 1);
  const byMonth = new Map<number, Stop[]>();
  return (day) => {
    const month = monthNumber(day);
    const homes = byMonth.get(month) ?? homesAmong(areas, (other) => Math.abs(other - month) <= MONTHS_AROUND);
    byMonth.set(month, homes);
    return homes.length > 0 ? homes : ofAllTime;
  };
}

/** `stops` run oldest first, and so do the trips. */
export function findTrips(stops: Stop[]): FoundTrip[] {
  const homesOn = homeFinder(stops);
  const runs: Stop[][] = [];
  let lastDayAway = -Infinity;
  for (const [day, all] of Map.groupBy(stops, ({ day }) => day)) {
    const homes = homesOn(day);
    const away = all.filter((stop) => !homes.some((home) => isWithin(AWAY_KM, home, stop)));
    if (photosOf(away) < MIN_SHARE_AWAY * photosOf(all)) {
      lastDayAway = -Infinity;
      continue;
    }
    if (dayNumber(day) - lastDayAway > MAX_DAYS_WITHOUT_PHOTOS + 1) runs.push([]);
    runs[runs.length - 1].push(...away);
    lastDayAway = dayNumber(day);
  }

  return runs.flatMap((run) => {
    const [from, to] = [run[0].day, run[run.length - 1].day];
    const homes = homesOn(from);
    // Where no home is known, a single day could be a party at home.
    const isTrip =
      from === to ? homes.length > 0 && photosOf(run) >= MIN_PHOTOS.oneDay : photosOf(run) >= MIN_PHOTOS.severalDays;
    const homeCountries = homes.map(({ country }) => country);
    return isTrip ? { name: nameOfTrip(run, homeCountries), from, to } : [];
  });
}
