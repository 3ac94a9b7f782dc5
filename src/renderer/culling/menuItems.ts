import type { CommandId } from '../../shared/commands.ts';
import type { Photo } from '../../shared/contract/browse.ts';
import { commandItem } from '../commands/registry.ts';
import type { MenuAction, MenuItems } from '../ui/Menu.tsx';
import { colourOf, labelCommands } from './labels.ts';
import { stackOf } from './stacks.ts';

type Mark = (id: CommandId, has: (photo: Photo | undefined) => boolean) => MenuAction | undefined;

const STACK_COMMANDS = ['toggleStack', 'useAsStackCover', 'pickOnly', 'rejectStack', 'stack', 'unstack'] as const;

/** The part of a photo's menu that is for culling. `mark` gives an item that is ticked if all photos have the mark. */
export function cullingItems(ids: number[], mark: Mark): MenuItems {
  const flags = [
    mark('pick', (photo) => photo?.picked === true),
    mark('reject', (photo) => (photo?.rating ?? 0) < 0),
    commandItem('unflag', ids),
  ];
  const labels = Object.entries(labelCommands).map(([colour, command]) =>
    mark(command, (photo) => colourOf(photo?.label ?? null) === colour),
  );
  const canStack = ids.length > 1 || stackOf(ids[0]) !== undefined;
  return [
    { label: 'Flag', items: flags },
    { label: 'Colour label', items: [...labels, commandItem('noLabel', ids)] },
    canStack && { label: 'Stack', items: STACK_COMMANDS.map((command) => commandItem(command, ids)) },
    canStack && commandItem('compare', ids),
  ];
}
