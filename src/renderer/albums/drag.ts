import type { DragEvent } from 'react';
import { edit } from '../engine/edits.ts';
import { useDrop } from '../grid/drag.ts';

const ALBUM_DRAG_TYPE = 'application/x-tessera-album';

type Dragged = { albumId: number } | { folderId: number };

/** What an album, or a folder of albums, is dragged as. */
export const albumDrag = (dragged: Dragged) => ({ type: ALBUM_DRAG_TYPE, data: JSON.stringify(dragged) });

/** Takes albums and folders into this folder, or to the top level. */
export const albumDrop = (folderId: number | null) => ({
  type: ALBUM_DRAG_TYPE,
  onDrop(data: string) {
    const dragged: Dragged = JSON.parse(data);
    if ('albumId' in dragged) edit('albums.move', { id: dragged.albumId, folderId });
    else if (dragged.folderId !== folderId) edit('albumFolders.move', { id: dragged.folderId, parentId: folderId });
  },
});

/** The same two as props, for a card. */
export const draggable = (dragged: Dragged) => ({
  draggable: true,
  onDragStart: (event: DragEvent) => event.dataTransfer.setData(ALBUM_DRAG_TYPE, albumDrag(dragged).data),
});

export const useAlbumDrop = (folderId: number) =>
  useDrop([ALBUM_DRAG_TYPE], (data) => albumDrop(folderId).onDrop(data.getData(ALBUM_DRAG_TYPE)));
