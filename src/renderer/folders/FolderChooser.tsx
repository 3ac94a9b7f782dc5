import { ChevronRight, CornerLeftUp, Folder, FolderPlus } from 'lucide-react';
import { useEffect, useState } from 'react';
import { ListBox, ListBoxItem } from 'react-aria-components';
import type { FolderListing } from '../../shared/contract/folders.ts';
import { nameError } from '../../shared/namePattern.ts';
import { engine } from '../engine/client.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { TextField } from '../ui/controls.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { isWholePath } from '../ui/format.ts';
import { askName } from '../ui/questions.tsx';
import styles from './FolderChooser.module.css';

interface Props {
  title: string;
  action: string;
  note?: string;
  /** Where it starts. */
  home?: FolderListing;
  /** Also takes a folder that does not exist yet. */
  canMake?: boolean;
  close(path?: string): void;
}

const browse = (path: string) => engine.call('folders.browse', { path: path.trim() || undefined });

/** For a browser, which has no dialog that gives a path. The list follows what is typed. */
export function FolderChooser({ title, action, note, home, canMake, close }: Props) {
  const [path, setPath] = useState(home?.path ?? '');
  const [listing, setListing] = useState(home);
  const [error, setError] = useState<string>();
  const [unopened, setUnopened] = useState<string>();

  useEffect(() => {
    let wanted = true;
    setError(undefined);
    // A path that is half typed is no fault.
    browse(path).then(
      (found) => wanted && setListing(found),
      () => wanted && setUnopened(path),
    );
    return () => {
      wanted = false;
    };
  }, [path]);

  const begun = listing && !listing.path.startsWith(path) ? path.toLowerCase() : '';
  const folders = listing?.folders.filter((folder) => !begun || folder.path.toLowerCase().startsWith(begun));
  const canBeMade = canMake && isWholePath(path.trim());
  const choose = () =>
    browse(path).then(
      (found) => close(found.path),
      (failure: Error) => (canBeMade ? close(path.trim()) : setError(failure.message)),
    );

  async function addFolder({ path: parent }: FolderListing): Promise<void> {
    const name = await askName({
      title: 'New folder',
      action: 'Create',
      problem: (name) => (name ? nameError(name) : undefined),
    });
    const separator = parent.startsWith('/') ? '/' : '\\';
    if (name) setPath(parent.endsWith(separator) ? parent + name : parent + separator + name);
  }

  return (
    <Dialog
      title={title}
      size="medium"
      onClose={() => close()}
      onSubmit={() => path.trim() && choose()}
      actions={
        <>
          {canMake && listing && (
            <Button icon={FolderPlus} className={styles.newFolder} onPress={() => addFolder(listing)}>
              New folder…
            </Button>
          )}
          <Button onPress={() => close()}>Cancel</Button>
          <Button variant="primary" type="submit" isDisabled={!path.trim()}>
            {action}
          </Button>
        </>
      }
    >
      {note && <p>{note}</p>}
      <div className={styles.path}>
        <IconButton
          icon={CornerLeftUp}
          label="Parent folder"
          isDisabled={!listing?.parent}
          onPress={() => setPath(listing?.parent ?? path)}
        />
        <TextField
          label="Folder path"
          value={path}
          onChange={setPath}
          error={error}
          autoFocus
          onFocus={(event) => event.target.select()}
        />
      </div>
      <ListBox
        aria-label="Folders"
        className={styles.list}
        items={folders ?? []}
        onAction={(key) => setPath(String(key))}
        renderEmptyState={() =>
          listing && (
            <p className={styles.none}>
              {canBeMade && unopened === path ? 'This folder will be made' : 'No folders inside'}
            </p>
          )
        }
      >
        {(folder) => (
          <ListBoxItem id={folder.path} textValue={folder.name} className={styles.folder}>
            <Folder />
            <span>{folder.name}</span>
            <ChevronRight size={14} />
          </ListBoxItem>
        )}
      </ListBox>
    </Dialog>
  );
}
