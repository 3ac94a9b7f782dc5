import { flatten } from '../../shared/trees.ts';
import { useCall } from '../engine/queries.ts';

/** The tags that are people, each under the person's name. */
export function usePeopleTags() {
  const names = new Map(useCall('people.tags', {}).data?.map(({ id, name }) => [id, name]));
  const tags = flatten(useCall('tags.list', {}).data ?? []);
  return tags.flatMap(({ id, path, photos }) => {
    const name = names.get(id);
    return name ? { id, path, photos, name } : [];
  });
}
