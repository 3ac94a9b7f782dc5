import type { LosingFolder } from '../../shared/contract/duplicates.ts';
import { Checkbox } from '../ui/controls.tsx';
import { countOf } from '../ui/format.ts';
import styles from './Review.module.css';

interface Props {
  folders: LosingFolder[];
  keepsAlbums: boolean;
  onKeepAlbums(keeps: boolean): void;
}

const MAX_NAMED = 3;

function namesOf(folders: LosingFolder[]): string {
  const named = folders.slice(0, MAX_NAMED).map(({ name }) => `“${name}”`);
  const rest = folders.length - named.length;
  return new Intl.ListFormat('en-GB').format(rest > 0 ? [...named, countOf(rest, 'other folder')] : named);
}

/** Says which folders will be without the photo. It keeps its room while there are none, so that the photos stay put. */
export function Losses({ folders, keepsAlbums, onKeepAlbums }: Props) {
  return (
    <div className={styles.losses}>
      {folders.length > 0 && (
        <>
          <span title={folders.map(({ path }) => path).join('\n')}>{namesOf(folders)} will lose this photo.</span>
          <Checkbox isSelected={keepsAlbums} onChange={onKeepAlbums}>
            {folders.length === 1 ? 'Keep the folder as an album' : 'Keep the folders as albums'}
          </Checkbox>
        </>
      )}
    </div>
  );
}
