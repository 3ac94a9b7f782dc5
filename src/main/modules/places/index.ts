// Lists photos by where they were taken, and clusters them for the map.
import { refreshPlaces } from '../../library/places.ts';
import type { Module } from '../module.ts';

export const places = {
  handlers: async () => (await import('./handlers.ts')).placesHandlers,
  afterIndexing: async ({ db }) => refreshPlaces(db),
} satisfies Module;

export const loadStreetTiles = async () => (await import('./streets.ts')).streetTiles;
