import { useEffect, useRef } from 'react';
import type { SmartAlbum } from '../../shared/contract/finding.ts';
import { useCall } from '../engine/queries.ts';
import { smartAlbumIdOf } from '../navigation/collections.ts';
import { currentView, replaceView, type View } from '../navigation/navigation.ts';
import { keyOf } from '../search/query/groups.ts';

/** The smart album that a view was opened from, while it exists. */
export function useSmartAlbum(view: View): { album?: SmartAlbum; isChanged: boolean } {
  const id = smartAlbumIdOf(view);
  const albums = useCall('smartAlbums.list', {}, { enabled: id !== undefined }).data;
  const album = albums?.find((other) => other.id === id);
  return { album, isChanged: album !== undefined && keyOf(album.filter) !== keyOf(view.filter) };
}

/** A view that shows a smart album as it was saved goes on doing so after an undo, a merge of tags or a folder's move. */
export function useFollowSmartAlbum(view: View): void {
  const { album } = useSmartAlbum(view);
  const last = useRef(album);
  useEffect(() => {
    const [before, now] = [last.current, currentView()];
    last.current = album;
    if (!album || before?.id !== album.id || keyOf(before.filter) === keyOf(album.filter)) return;
    if (smartAlbumIdOf(now) === album.id && keyOf(now.filter) === keyOf(before.filter))
      replaceView({ ...now, filter: album.filter });
  }, [album]);
}
