import { anyPhotos, useCommands } from '../commands/registry.ts';
import { useCountItems } from '../video/itemCounts.ts';
import { askAndMovePhotos, renamePhotos } from './actions.tsx';

export function useFilingCommands(): void {
  const countItems = useCountItems();
  useCommands({
    renamePhotos: { when: anyPhotos, run: (ids) => renamePhotos(ids, countItems(ids)) },
    moveToFolder: { when: anyPhotos, run: (ids) => askAndMovePhotos(ids, countItems(ids)) },
  });
}
