import { type CSSProperties, type PointerEvent, useRef, useState } from 'react';
import type { DuplicateGroup } from '../../shared/contract/duplicates.ts';
import { callOptions, queryClient, useCall } from '../engine/queries.ts';
import { Button } from '../ui/Button.tsx';
import { Failure } from '../ui/EmptyState.tsx';
import { formatNumber } from '../ui/format.ts';
import { useSize } from '../ui/useSize.ts';
import { arrange, CAPTION, GAP } from './arrangement.ts';
import { Card } from './Card.tsx';
import { factsOf } from './facts.ts';
import type { ProvedGroup } from './proof.ts';
import styles from './Review.module.css';
import type { Choice } from './state.ts';

interface Props {
  group: ProvedGroup;
  choice: Choice;
  focus: number;
  onFocus(id: number): void;
  isMagnified: boolean;
}

const MARGIN = 20;
/** A logo or a blank page can be there thousands of times. */
const PAGE = 48;
/** A long side that the thumbnail fills without looking soft, in device pixels. */
const THUMBNAIL = 512;

/** Prevents a blank frame when the user steps to this group. */
export function prefetch({ ids }: DuplicateGroup): void {
  queryClient.prefetchQuery(callOptions('photos.details', { ids: ids.slice(0, PAGE) }));
}

export function Comparison({ group, choice, focus, onFocus, isMagnified }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const [asked, setAsked] = useState(PAGE);
  const ids = group.ids.slice(0, Math.max(asked, group.ids.indexOf(focus) + 1));
  const space = useSize(element);
  const { data: photos = [], error, refetch } = useCall('photos.details', { ids }, { keepPrevious: true });
  const aspects = photos.map((photo) => photo.width / photo.height);
  const { columns, width, height } = arrange(aspects, {
    width: space.width - 2 * MARGIN,
    height: space.height - 2 * MARGIN,
  });
  const facts = factsOf(photos);

  /** Magnifies the same spot of every photo. */
  function followPointer({ target, clientX, clientY }: PointerEvent) {
    const box = (target as Element).closest('[data-print]')?.getBoundingClientRect();
    if (!box) return;
    const spot = `${(100 * (clientX - box.left)) / box.width}% ${(100 * (clientY - box.top)) / box.height}%`;
    element.current?.style.setProperty('--spot', spot);
  }

  const sizes = {
    '--columns': columns,
    '--width': `${width}px`,
    '--height': `${height}px`,
    '--caption': `${CAPTION}px`,
  };
  return (
    <div ref={element} className={styles.comparison} style={{ padding: MARGIN }} onPointerMove={followPointer}>
      {error && <Failure title="These photos could not be shown" error={error} retry={refetch} />}
      {!error && photos.length > 0 && (
        <ul aria-label="Photos in this group" style={{ ...sizes, gap: GAP } as CSSProperties}>
          {photos.map((photo, index) => (
            <Card
              key={photo.id}
              photo={photo}
              facts={facts[index]}
              group={group}
              choice={choice}
              isFocused={photo.id === focus}
              onFocus={() => onFocus(photo.id)}
              isMagnified={isMagnified}
              isLarge={isMagnified || Math.max(width, height) * devicePixelRatio > THUMBNAIL}
            />
          ))}
          {ids.length < group.ids.length && (
            <li className={styles.more}>
              <Button onPress={() => setAsked(ids.length + PAGE)}>
                Show more of the other {formatNumber(group.ids.length - ids.length)}
              </Button>
            </li>
          )}
        </ul>
      )}
    </div>
  );
}
