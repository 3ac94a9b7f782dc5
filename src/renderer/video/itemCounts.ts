import { useQuery } from '@tanstack/react-query';
import { countedItems } from '../../shared/plural.ts';
import { callOptions } from '../engine/queries.ts';
import { countOf } from '../ui/format.ts';

export type CountItems = (ids: readonly number[]) => string;

function counterOf(videoIds: number[]): CountItems {
  const videos = new Set(videoIds);
  return (ids) => countedItems(ids.length, videos.size && ids.filter((id) => videos.has(id)).length, countOf);
}

const withoutVideos = counterOf([]);

/** Gives a function that words some items, as "3 photos and 1 video". */
export const useCountItems = (): CountItems =>
  useQuery({ ...callOptions('videos.ids', {}), select: counterOf }).data ?? withoutVideos;
