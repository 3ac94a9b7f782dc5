import { type CSSProperties, type KeyboardEvent, useEffect, useRef, useState } from 'react';
import type { Input } from '../../shared/contract/index.ts';
import type { Rect } from '../../shared/contract/query.ts';
import { isTooSmall } from '../../shared/regions.ts';
import { TagPicker } from '../organise/TagPicker.tsx';
import { QueryPicture } from '../region/QueryPicture.tsx';
import { RegionPicker } from '../region/RegionPicker.tsx';
import { usePicture } from '../search/picture/usePicture.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import styles from './Suggestions.module.css';

interface Props {
  photoId: number;
  tag?: string;
  onClose(lesson?: Input<'suggestions.teach'>): void;
}

/** First a box round one thing in a photo, and then, unless it is known, the tag for that thing. */
export function BoxDialog({ photoId, tag, onClose }: Props) {
  const picture = usePicture({ photoId });
  const rectangle = useRef<HTMLButtonElement>(null);
  const [rect, setRect] = useState<Rect>([0.3, 0.3, 0.4, 0.4]);
  const [isNaming, setNaming] = useState(false);
  const isReady = !isTooSmall(rect);
  const isShown = picture !== undefined;
  useEffect(() => {
    if (isShown) rectangle.current?.focus();
  }, [isShown]);

  const teach = (tag: string) => onClose({ tag, like: [{ source: { photoId }, region: { rect } }] });
  const goOn = () => isReady && (tag ? teach(tag) : setNaming(true));
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    if (!event.repeat) goOn();
  }

  const advice = !isReady
    ? 'That box is too small to learn from.'
    : 'Drag a box round the thing. Arrow keys move it, and with Shift resize it.';
  const actions = (
    <>
      <Button onPress={() => onClose()}>Cancel</Button>
      <Button variant="primary" isDisabled={!isReady} onPress={goOn}>
        {tag ? 'Tag it' : 'Name it…'}
      </Button>
    </>
  );
  return (
    <Dialog
      title={tag ? `Where is “${tag}”?` : 'Teach a tag by a box'}
      size="medium"
      onClose={() => onClose()}
      actions={!isNaming && actions}
    >
      <div
        className={styles.canvas}
        style={{ '--aspect': picture?.aspect } as CSSProperties}
        data-small={isNaming || undefined}
        inert={isNaming}
        onKeyDownCapture={onKeyDown}
      >
        <QueryPicture picture={picture}>
          <RegionPicker
            level={1}
            rectangle={rectangle}
            region={{ rect }}
            shares={{}}
            onChange={(region) => 'rect' in region && setRect(region.rect)}
          />
        </QueryPicture>
      </div>
      {isNaming ? (
        <TagPicker
          label="What is it?"
          hint="This photo gets the tag. You then review others that show the same thing."
          onPick={teach}
          onDone={() => {}}
        />
      ) : (
        <p role="status">{advice}</p>
      )}
    </Dialog>
  );
}
