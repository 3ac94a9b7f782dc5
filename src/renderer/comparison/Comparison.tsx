import { type CSSProperties, type PointerEvent, useState } from 'react';
import { callOptions, queryClient, useCall } from '../engine/queries.ts';
import { Button } from '../ui/Button.tsx';
import { Failure } from '../ui/EmptyState.tsx';
import { formatNumber } from '../ui/format.ts';
import { useSize } from '../ui/useSize.ts';
import { arrange, captionHeight, GAP } from './arrangement.ts';
import { Card, type CardParts } from './Card.tsx';
import styles from './Comparison.module.css';
import { factsOf } from './facts.ts';
import type { ComparedList } from './useComparedList.ts';

interface Props extends CardParts {
  label: string;
  compared: ComparedList;
}

const MARGIN = 20;
/** A logo or a blank page can be there thousands of times. */
const PAGE = 48;
/** A long side that the thumbnail fills without looking soft, in device pixels. */
const THUMBNAIL = 512;

/** Prevents a blank frame when the user steps to this group. */
export function prefetch({ ids }: { ids: number[] }): void {
  queryClient.prefetchQuery(callOptions('photos.details', { ids: ids.slice(0, PAGE) }));
}

/** Photos side by side, as large as they fit, with one zoom. */
export function Comparison({ label, compared, ...parts }: Props) {
  const { element, factor, moveTo } = compared.magnifier;
  const [asked, setAsked] = useState(PAGE);
  const ids = compared.ids.slice(0, Math.max(asked, compared.ids.indexOf(compared.focus) + 1));
  const space = useSize(element);
  const { data: photos = [], error, refetch } = useCall('photos.details', { ids }, { keepPrevious: true });
  const aspects = photos.map((photo) => photo.width / photo.height);
  const caption = captionHeight(parts.lines.length);
  const { columns, width, height } = arrange(
    aspects,
    {
      width: space.width - 2 * MARGIN,
      height: space.height - 2 * MARGIN,
    },
    caption,
  );
  const facts = factsOf(photos);

  /** Magnifies the same spot of every photo. */
  function followPointer({ target, clientX, clientY }: PointerEvent) {
    const box = (target as Element).closest('[data-print]')?.getBoundingClientRect();
    if (box) moveTo((clientX - box.left) / box.width, (clientY - box.top) / box.height);
  }

  const sizes = {
    '--factor': factor,
    '--columns': columns,
    '--width': `${width}px`,
    '--height': `${height}px`,
    '--caption': `${caption}px`,
  };
  return (
    <div ref={element} className={styles.comparison} style={{ padding: MARGIN }} onPointerMove={followPointer}>
      {error && <Failure title="These photos could not be shown" error={error} retry={refetch} />}
      {!error && photos.length > 0 && (
        <ul aria-label={label} style={{ ...sizes, gap: GAP } as CSSProperties}>
          {photos.map((photo, index) => (
            <Card
              key={photo.id}
              photo={photo}
              facts={facts[index]}
              compared={compared}
              isLarge={Math.max(width, height) * devicePixelRatio > THUMBNAIL}
              {...parts}
            />
          ))}
          {ids.length < compared.ids.length && (
            <li className={styles.more}>
              <Button onPress={() => setAsked(ids.length + PAGE)}>
                Show more of the other {formatNumber(compared.ids.length - ids.length)}
              </Button>
            </li>
          )}
        </ul>
      )}
    </div>
  );
}
