// Whether the directory at a watched folder's path, or at a mount point in it, is the one that the library knows.
import { join } from 'node:path';
import { recordedIdentity } from '../../library/directories.ts';
import { hasFiles } from '../../library/files.ts';
import type { Root } from '../../library/folders.ts';
import { whosePhotos } from '../identity/folderContents.ts';
import type { StageSetup } from '../stages/stage.ts';
import { stateOfFolder } from './drives.ts';

/** `replaced` is another drive, with other photos. */
export type Presence = 'here' | 'away' | 'replaced';

const PRESENCES = { ours: 'here', others: 'replaced', none: 'away' } as const;

export async function presenceOf(
  setup: StageSetup,
  root: Root,
  subpath: string,
): Promise<{ presence: Presence; identity: string | null; isNewIdentity?: boolean }> {
  const { db } = setup;
  const path = join(root.path, subpath);
  const { contents, identity } = await stateOfFolder(path);
  if (contents === 'missing') return { presence: 'away', identity };
  const recorded = recordedIdentity(db, root.id, subpath);
  if (contents === 'denied' || (identity !== null && identity === recorded)) return { presence: 'here', identity };

  const presence = hasFiles(db, root.id, subpath)
    ? PRESENCES[await whosePhotos(setup, { folderId: root.id, subpath, onlyWithFile: true }, path)]
    : 'here';
  return { presence, identity, isNewIdentity: presence !== 'away' && identity !== recorded };
}
