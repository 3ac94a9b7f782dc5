import { useQuery } from '@tanstack/react-query';
import { countedItems } from '../../shared/plural.ts';
import { callOptions } from '../engine/queries.ts';
import { countOf } from '../ui/format.ts';

/** With `mixedNoun`, photos and videos together are one number, as in "3 of 37 items". */
type CountItems = (ids: readonly number[], mixedNoun?: string) => string;

function counterOf(videoIds: number[]): CountItems {
  const videos = new Set(videoIds);
  return (ids, mixedNoun) => {
    const count = videos.size && ids.filter((id) => videos.has(id)).length;
    const isMixed = count > 0 && count < ids.length;
    return isMixed && mixedNoun ? countOf(ids.length, mixedNoun) : countedItems(ids.length, count, countOf);
  };
}

const withoutVideos = counterOf([]);

/** Gives a function that words some items, as "3 photos and 1 video". */
export const useCountItems = (): CountItems =>
  useQuery({ ...callOptions('videos.ids', {}), select: counterOf }).data ?? withoutVideos;
