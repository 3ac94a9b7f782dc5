import type { CommandId } from '../../shared/commands.ts';
import type { MenuItems } from '../ui/Menu.tsx';
import { commandItem } from './registry.ts';

export const ratingCommands = ['rate0', 'rate1', 'rate2', 'rate3', 'rate4', 'rate5'] as const;

/** What a right-click on these photos offers. */
export function photoMenu(ids: number[]): MenuItems {
  const items = (...commands: CommandId[]) => commands.map((id) => commandItem(id, ids));
  return [
    ...items('findSimilar', 'findLayout', 'searchRegion', 'findContaining'),
    'separator',
    ...items('moreLike', 'lessLike', 'notSure'),
    'separator',
    { label: 'Rate', items: items(...ratingCommands) },
    ...items('favourite', 'tag', 'addToAlbum', 'removeFromAlbum'),
    'separator',
    ...items('goToFolder', 'showInFolder', 'openWithDefaultApp', 'copy', 'exportPhotos'),
    'separator',
    ...items('trash'),
  ];
}
