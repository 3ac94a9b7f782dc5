import { ImageOff, X } from 'lucide-react';
import type { DragEvent, MouseEvent } from 'react';
import type { Example } from '../../../shared/contract/similar.ts';
import { boundsOf, WHOLE } from '../../../shared/regions.ts';
import { useSelection } from '../../navigation/selection.ts';
import { clamp, rectsOf } from '../../region/editing.ts';
import { showMenuBelow } from '../../ui/contextMenu.tsx';
import type { MenuItems } from '../../ui/Menu.tsx';
import { Crop } from '../picture/Crop.tsx';
import { usePicture } from '../picture/usePicture.ts';
import { keyOf, photoIdOf } from '../query/groups.ts';
import styles from './Trays.module.css';

/** Its data is the example as JSON. */
export const EXAMPLE_DRAG_TYPE = 'application/x-tessera-example';

interface Props {
  example: Example;
  menu(): MenuItems;
  onRemove(): void;
}

function useAppearance(example: Example) {
  const picture = usePicture('source' in example ? example.source : undefined);
  if ('phrase' in example) return { name: `“${example.phrase}”`, className: styles.phrase, content: example.phrase };
  if (!picture)
    return { name: 'A missing photo', className: styles.picture, content: <ImageOff className={styles.missing} /> };
  const rects = example.region ? rectsOf(example.region) : [WHOLE];
  const [, , width, height] = boundsOf(rects);
  return {
    name: example.region ? `${example.face ? 'A face in' : 'A region of'} ${picture.name}` : picture.name,
    className: example.region ? styles.region : styles.picture,
    aspectRatio: clamp((picture.aspect * width) / height, 0.7, 1.5),
    content: <Crop picture={picture} rects={rects} />,
  };
}

/** One example in a tray: a photo, a region shown as its crop, or a phrase. */
export function ExampleChip({ example, menu, onRemove }: Props) {
  const { name, className, aspectRatio, content } = useAppearance(example);
  const photoId = photoIdOf(example) ?? -1;
  const isSelected = useSelection(({ ids, list }) => ids.has(photoId) && list?.beside.has(photoId));
  function openMenu(event: MouseEvent) {
    event.preventDefault();
    showMenuBelow(event.currentTarget, menu());
  }
  function onDragStart({ dataTransfer }: DragEvent) {
    dataTransfer.setData(EXAMPLE_DRAG_TYPE, JSON.stringify(example));
    dataTransfer.effectAllowed = 'copyMove';
  }
  return (
    <li className={styles.chip} data-selected={isSelected || undefined} draggable onDragStart={onDragStart}>
      <button
        type="button"
        className={className}
        style={{ aspectRatio }}
        title={name}
        aria-label={name}
        aria-description={isSelected ? 'selected' : undefined}
        aria-haspopup="menu"
        data-example={keyOf(example)}
        onClick={openMenu}
        onContextMenu={openMenu}
      >
        {content}
      </button>
      <button type="button" className={styles.remove} tabIndex={-1} aria-label={`Remove ${name}`} onClick={onRemove}>
        <X size={10} />
      </button>
    </li>
  );
}
