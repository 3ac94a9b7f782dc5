import { useEffect } from 'react';
import { useCommands } from '../commands/registry.ts';
import { usePhotoList, useSelection } from '../navigation/selection.ts';
import { openViewer, useViewer } from '../viewer/state.ts';
import { useMagnifier } from './useMagnifier.ts';

/** The state of a `Comparison`: its photos, the one that has the focus, and their zoom. Its view passes on the `keys`. */
export function useComparedList(ids: number[]) {
  const magnifier = useMagnifier();
  const isViewing = useViewer((viewer) => viewer.ids !== null);
  const list = usePhotoList(ids);
  const selected = useSelection((selection) => (selection.list === list ? selection.focus : null));
  const focus = selected !== null && ids.includes(selected) ? selected : ids[0];

  // The window's commands and its details panel act on the selection.
  useEffect(() => {
    if (focus !== selected && !isViewing) list.select([focus]);
  }, [list, focus, selected, isViewing]);
  useCommands(
    {
      openPhoto: { run: () => openViewer(ids, focus) },
      actualSize: { run: magnifier.toggle },
      zoomIn: { run: () => magnifier.step(1) },
      zoomOut: { run: () => magnifier.step(-1) },
    },
    'view',
  );

  const step = (by: number) => list.select([ids[ids.indexOf(focus) + by] ?? focus]);
  const keys: Record<string, (() => void) | undefined> = {
    Left: () => step(-1),
    Right: () => step(1),
    'Shift+Left': () => magnifier.pan(-1, 0),
    'Shift+Right': () => magnifier.pan(1, 0),
    'Shift+Up': () => magnifier.pan(0, -1),
    'Shift+Down': () => magnifier.pan(0, 1),
  };
  return { ids, list, focus, select: (id: number) => list.select([id]), magnifier, keys };
}

export type ComparedList = ReturnType<typeof useComparedList>;
