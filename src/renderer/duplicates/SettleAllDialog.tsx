import { useState } from 'react';
import type { LosingFolder } from '../../shared/contract/duplicates.ts';
import { Button } from '../ui/Button.tsx';
import { Checkbox } from '../ui/controls.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { countOf, formatNumber } from '../ui/format.ts';
import styles from './SettleAllDialog.module.css';

interface Props {
  files: number;
  groups: number;
  losing: LosingFolder[];
  /** With the folders to keep as albums, or with nothing to cancel. */
  close(albums?: LosingFolder[]): void;
}

function lossOf({ losing, photos }: LosingFolder): string {
  if (losing < photos) return `loses ${formatNumber(losing)} of ${countOf(photos, 'photo')}`;
  return photos === 1 ? 'loses its only photo' : `loses all ${countOf(photos, 'photo')}`;
}

export function SettleAllDialog({ files, groups, losing, close }: Props) {
  const [albums, setAlbums] = useState(new Set<LosingFolder>());
  const byName = Map.groupBy(losing, ({ name }) => name);
  return (
    <Dialog
      title={`Move ${countOf(files, 'identical file')} to the trash?`}
      size="medium"
      onClose={() => close()}
      actions={
        <>
          <Button onPress={() => close()}>Cancel</Button>
          <Button variant="danger" autoFocus onPress={() => close([...albums])}>
            Move to trash
          </Button>
        </>
      }
    >
      <p>
        In each of {countOf(groups, 'group')}, the suggested file stays, or the one that you ticked. It gets the tags,
        albums and rating of the others. Undo does not reverse this, but you can restore the files from the trash.
      </p>
      {losing.length > 0 && (
        <fieldset className={styles.folders}>
          <legend>{losing.length === 1 ? 'This folder loses' : 'These folders lose'} photos</legend>
          <ul>
            {losing.map((each) => (
              <li key={each.path} title={each.path}>
                <strong>
                  <bdi>{byName.get(each.name)?.length === 1 ? each.name : each.path}</bdi>
                </strong>
                <span>{lossOf(each)}</span>
                <Checkbox
                  aria-label={`Keep as an album: ${each.name}`}
                  isSelected={albums.has(each)}
                  onChange={() => setAlbums(albums.symmetricDifference(new Set([each])))}
                >
                  Keep as an album
                </Checkbox>
              </li>
            ))}
          </ul>
          {losing.length > 1 && (
            <Checkbox
              isSelected={albums.size === losing.length}
              onChange={(all) => setAlbums(new Set(all ? losing : []))}
            >
              Keep them all as albums
            </Checkbox>
          )}
        </fieldset>
      )}
    </Dialog>
  );
}
