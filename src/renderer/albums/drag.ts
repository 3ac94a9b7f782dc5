import type { DragEvent } from 'react';
import { edit } from '../engine/edits.ts';
import { useDrop } from '../grid/drag.ts';

const ALBUM_DRAG_TYPE = 'application/x-tessera-album';

type Dragged = { albumId: number } | { folderId: number };

/** Props for what stands for an album, or for a folder of albums. */
export const draggable = (dragged: Dragged) => ({
  draggable: true,
  onDragStart({ dataTransfer }: DragEvent) {
    dataTransfer.setData(ALBUM_DRAG_TYPE, JSON.stringify(dragged));
    dataTransfer.effectAllowed = 'move';
  },
});

/** Props for what takes albums and folders into this folder, or to the top level. */
export function useAlbumDrop(folderId: number | null) {
  return useDrop([ALBUM_DRAG_TYPE], (data) => {
    const dragged: Dragged = JSON.parse(data.getData(ALBUM_DRAG_TYPE));
    if ('albumId' in dragged) edit('albums.move', { id: dragged.albumId, folderId });
    else if (dragged.folderId !== folderId) edit('albumFolders.move', { id: dragged.folderId, parentId: folderId });
  });
}
