import { anyPhotos, useCommands } from '../commands/registry.ts';
import { askingAboutFrames } from '../culling/foldedFrames.tsx';
import { useCountItems } from '../video/itemCounts.ts';
import { askAndMovePhotos, putBack, renamePhotos } from './actions.tsx';

export function useFilingCommands(): void {
  const countItems = useCountItems();
  useCommands({
    renamePhotos: { when: anyPhotos, run: askingAboutFrames('Rename', (ids) => renamePhotos(ids, countItems(ids))) },
    moveToFolder: { when: anyPhotos, run: askingAboutFrames('Move', (ids) => askAndMovePhotos(ids, countItems(ids))) },
    putBack: { run: putBack },
  });
}
