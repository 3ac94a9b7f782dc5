import { createRequire } from 'node:module';
import type * as CountryCoder from '@rapideditor/country-coder';
import type { Position } from '../../../shared/places.ts';
import type { Towns } from './towns.ts';

export interface Country {
  name: string;
  /** As the towns refer to it, or -1 if it has none. */
  index: number;
}

/** The borders follow who controls it. GeoNames, like ISO 3166, lists its towns under Ukraine. */
const CRIMEA = 'Q7835';
/** A point on the date line itself lies on the edge of every border. */
const MAX_LONGITUDE = 179.9999;

/** Borders come from Country Coder. Countries and territories are divided as GeoNames divides them. */
export function readCountries(towns: Towns) {
  const coder: typeof CountryCoder = createRequire(import.meta.url)('@rapideditor/country-coder');
  const known = new Map<string, Country | undefined>();

  const withIndex = (index: number): Country => ({ index, name: towns.countries[index].name });

  function countryAround(feature: CountryCoder.RegionFeature | null): Country | undefined {
    if (!feature) return undefined;
    const { id } = feature.properties;
    if (!known.has(id)) {
      const countries = coder
        .featuresContaining(id === CRIMEA ? 'UA' : id)
        .flatMap(({ properties: { iso1A2, isoStatus, nameEn } }) => {
          const index = towns.countries.findIndex(({ code }) => code === iso1A2);
          if (index >= 0) return withIndex(index);
          // The Canaries have a code that is only reserved, and are part of Spain.
          return isoStatus === 'official' ? { index, name: nameEn } : [];
        });
      known.set(id, countries[0]);
    }
    return known.get(id);
  }

  return {
    withIndex,
    at({ lat, lon }: Position): Country | undefined {
      const inside = Math.max(-MAX_LONGITUDE, Math.min(MAX_LONGITUDE, lon));
      return countryAround(coder.feature([inside, lat], { level: 'subterritory' }));
    },
    /** By its English name or a code. */
    named(name: string): Country | undefined {
      const index = towns.countries.findIndex((country) => country.name.toLowerCase() === name.toLowerCase());
      return index >= 0 ? withIndex(index) : countryAround(coder.feature(name));
    },
  };
}
