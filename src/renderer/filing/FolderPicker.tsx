import type { FolderRef } from '../../shared/contract/filing.ts';
import type { Folder, Subfolder } from '../../shared/contract/folders.ts';
import { nameKey } from '../../shared/namePattern.ts';
import { flatten } from '../../shared/trees.ts';
import { useCall } from '../engine/queries.ts';
import { NameField } from '../organise/NameField.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { isWithinFolder } from './folderRefs.ts';

/** Watched folders of one name go by their paths. */
const labelOf = (root: Folder, all: Folder[]) =>
  all.some(({ id, name }) => id !== root.id && nameKey(name) === nameKey(root.name)) ? root.path : root.name;

interface Props {
  title: string;
  /** The watched folder in which a new name is made. */
  homeId: number;
  /** The folder that is being moved, which cannot take itself. */
  except?: FolderRef;
  close(folder?: FolderRef): void;
}

/** Chooses one of the library's folders by typing, or names a new one. */
export function FolderPicker({ title, homeId, except, close }: Props) {
  const roots = (useCall('folders.list', {}).data ?? []).filter(({ online }) => online);
  const home = roots.find(({ id }) => id === homeId) ?? roots[0];
  const choices = roots.flatMap((root) =>
    flatten<Subfolder>([root]).map(({ subpath, photos }) => ({
      name: [labelOf(root, roots), subpath].filter(Boolean).join('/'),
      photos,
      folder: { id: root.id, subpath },
    })),
  );

  /** What is typed continues the longest path that it starts with. */
  function folderNamed(typed: string): FolderRef | undefined {
    const [start] = choices
      .filter(({ name }) => nameKey(`${typed}/`.slice(0, name.length + 1)) === nameKey(`${name}/`))
      .sort(
        (a, b) => b.name.length - a.name.length || Number(typed.startsWith(b.name)) - Number(typed.startsWith(a.name)),
      );
    const parent = start?.folder ?? (home && { id: home.id, subpath: '' });
    const names = typed.slice(start?.name.length).split('/');
    return (
      parent && {
        id: parent.id,
        subpath: [parent.subpath, ...names.map((name) => name.trim())].filter(Boolean).join('/'),
      }
    );
  }

  return (
    <Dialog title={title} size="medium" onClose={() => close()}>
      <NameField
        label="Folder"
        hint={
          home
            ? `Choose a folder, or type a name to make one in “${home.name}”. Tab completes, and a slash leads into a folder.`
            : 'No folder is connected.'
        }
        choices={choices.filter(({ folder }) => !except || !isWithinFolder(folder, except))}
        creates={home && 'New folder'}
        onPick={(name) => close(folderNamed(name))}
        onDone={() => {}}
      />
    </Dialog>
  );
}
