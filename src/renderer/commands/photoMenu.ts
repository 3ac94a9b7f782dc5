import type { CommandId } from '../../shared/commands.ts';
import type { Photo } from '../../shared/contract/browse.ts';
import { cullingItems } from '../culling/menuItems.ts';
import { photoCache } from '../engine/photos.ts';
import type { MenuItems } from '../ui/Menu.tsx';
import { commandItem } from './registry.ts';

export const ratingCommands = ['rate0', 'rate1', 'rate2', 'rate3', 'rate4', 'rate5'] as const;

/** What a right-click on these photos offers. */
export function photoMenu(ids: number[]): MenuItems {
  const items = (...commands: CommandId[]) => commands.map((id) => commandItem(id, ids));
  /** A mark is ticked when all of the photos have it. */
  const mark = (id: CommandId, has: (photo: Photo | undefined) => boolean) => {
    const item = commandItem(id, ids);
    return item && { ...item, checked: ids.every((photo) => has(photoCache.get(photo))) };
  };
  return [
    ...items('findSimilar', 'findLayout', 'searchRegion', 'findContaining', 'addToCanvas'),
    'separator',
    ...items('moreLike', 'lessLike', 'notSure', 'moveDivider'),
    'separator',
    { label: 'Rate', items: ratingCommands.map((id, stars) => mark(id, (photo) => photo?.rating === stars)) },
    ...cullingItems(ids, mark),
    mark('favourite', (photo) => photo?.favourite === true),
    ...items('tag', 'teachByBox', 'addToAlbum', 'removeFromAlbum', 'makeAlbumCover'),
    commandItem('moveFirst', ids) && {
      label: 'Reorder',
      items: items('moveFirst', 'moveEarlier', 'moveLater', 'moveLast'),
    },
    {
      label: 'Correct',
      items: [
        ...items('turnLeft', 'turnRight', 'flipHorizontal', 'flipVertical'),
        'separator',
        ...items('describe', 'changeDate', 'setPlace', 'placeByTrack'),
        'separator',
        ...items('revertCorrections'),
      ],
    },
    'separator',
    ...items('goToFolder', 'showInFolder', 'openWithDefaultApp', 'copy', 'exportPhotos'),
    'separator',
    ...items('renamePhotos', 'moveToFolder', 'trash'),
  ];
}
