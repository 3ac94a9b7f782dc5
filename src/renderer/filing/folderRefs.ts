import type { FolderRef } from '../../shared/contract/filing.ts';

/** Its data is a `FolderRef` as JSON. */
export const FOLDER_DRAG_TYPE = 'application/x-tessera-folder';

export const isWithinFolder = (folder: FolderRef, outer: FolderRef) =>
  folder.id === outer.id && (outer.subpath === '' || `${folder.subpath}/`.startsWith(`${outer.subpath}/`));

export const parentOf = ({ id, subpath }: FolderRef): FolderRef => ({
  id,
  subpath: subpath.split('/').slice(0, -1).join('/'),
});

/** Names a folder's row in the sidebar, for remembering whether it is open. */
export const rowKeyOf = ({ id, subpath }: FolderRef) => `folder ${id}/${subpath}`;
