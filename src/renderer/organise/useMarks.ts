import { useCall } from '../engine/queries.ts';

/** Of a larger selection, only this many photos are read to show what it has in common. */
export const MAX_EXAMINED = 500;

export function useDetailsQuery(ids: readonly number[]) {
  return useCall('photos.details', { ids: ids.slice(0, MAX_EXAMINED) }, { keepPrevious: true });
}

export const useDetails = (ids: readonly number[]) => useDetailsQuery(ids).data;

/** Each tag or album that any of the photos has, and a note where not all of them do. */
export function tally<Mark extends { id: number }>(marksOfPhotos: Mark[][], selected: number) {
  const byId = Map.groupBy(marksOfPhotos.flat(), (mark) => mark.id);
  return [...byId.values()].map((uses) => {
    const share = selected > MAX_EXAMINED ? 'some' : `${uses.length} of ${selected}`;
    return { ...uses[0], note: uses.length < marksOfPhotos.length ? share : undefined };
  });
}
