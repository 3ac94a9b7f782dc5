import { type DragEvent, useState } from 'react';
import { desktop } from '../engine/client.ts';
import { formatNumber } from '../ui/format.ts';
import styles from './Tile.module.css';

/** Its data is a JSON array of photo ids. */
export const PHOTOS_DRAG_TYPE = 'application/x-tessera-photos';

function showUnderPointer(event: DragEvent, count: number): void {
  const picture = (event.target as Element).querySelector('img');
  if (!picture) return;
  const ghost = document.createElement('div');
  ghost.className = styles.ghost;
  if (count > 1) ghost.dataset.count = formatNumber(count);
  ghost.append(picture.cloneNode());
  document.body.append(ghost);
  event.dataTransfer.setDragImage(ghost, 16, 16);
  setTimeout(() => ghost.remove());
}

/** With Alt held, the desktop app drags the files themselves, for another program to take. */
export function startPhotoDrag(event: DragEvent, ids: number[]): void {
  if (desktop && event.altKey) {
    event.preventDefault();
    desktop.startDrag(ids);
    return;
  }
  event.dataTransfer.setData(PHOTOS_DRAG_TYPE, JSON.stringify(ids));
  event.dataTransfer.effectAllowed = 'copyMove';
  showUnderPointer(event, ids.length);
}

export const draggedPhotos = (data: DataTransfer): number[] => JSON.parse(data.getData(PHOTOS_DRAG_TYPE) || '[]');

/** Spread the answer on an element, which then has `data-over` while a drag of one of `types` is above it. */
export function useDrop(types: string[], onDrop: (data: DataTransfer) => void) {
  const [over, setOver] = useState(false);
  const takes = (event: DragEvent) => types.some((type) => event.dataTransfer.types.includes(type));
  const hover = (event: DragEvent) => {
    if (!takes(event)) return;
    event.preventDefault();
    setOver(true);
  };
  return {
    'data-over': over || undefined,
    onDragEnter: hover,
    onDragOver: hover,
    onDragLeave(event: DragEvent) {
      if (!event.currentTarget.contains(event.relatedTarget as Node | null)) setOver(false);
    },
    onDrop(event: DragEvent) {
      setOver(false);
      if (!takes(event) || event.defaultPrevented) return;
      event.preventDefault();
      onDrop(event.dataTransfer);
    },
  };
}
