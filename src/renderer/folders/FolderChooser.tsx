import { ChevronRight, CornerLeftUp, Folder } from 'lucide-react';
import { useEffect, useState } from 'react';
import { ListBox, ListBoxItem } from 'react-aria-components';
import type { FolderListing } from '../../shared/contract/folders.ts';
import { engine } from '../engine/client.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { TextField } from '../ui/controls.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import styles from './FolderChooser.module.css';

interface Props {
  title: string;
  action: string;
  note?: string;
  /** Where it starts. */
  home?: FolderListing;
  close(path?: string): void;
}

const browse = (path: string) => engine.call('folders.browse', { path: path.trim() || undefined });

/** For a browser, which has no dialog that gives a path. The list follows what is typed. */
export function FolderChooser({ title, action, note, home, close }: Props) {
  const [path, setPath] = useState(home?.path ?? '');
  const [listing, setListing] = useState(home);
  const [error, setError] = useState<string>();

  useEffect(() => {
    let wanted = true;
    setError(undefined);
    // A path that is half typed is no fault.
    browse(path).then(
      (found) => wanted && setListing(found),
      () => {},
    );
    return () => {
      wanted = false;
    };
  }, [path]);

  const begun = listing && !listing.path.startsWith(path) ? path.toLowerCase() : '';
  const folders = listing?.folders.filter((folder) => !begun || folder.path.toLowerCase().startsWith(begun));
  const choose = () =>
    browse(path).then(
      (found) => close(found.path),
      (failure: Error) => setError(failure.message),
    );

  return (
    <Dialog
      title={title}
      size="medium"
      onClose={() => close()}
      onSubmit={() => path.trim() && choose()}
      actions={
        <>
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
        renderEmptyState={() => listing && <p className={styles.none}>No folders inside</p>}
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
