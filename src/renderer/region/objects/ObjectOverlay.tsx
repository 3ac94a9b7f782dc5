import { useQuery } from '@tanstack/react-query';
import { type KeyboardEvent, type MouseEvent, useEffect, useMemo, useRef, useState } from 'react';
import type { ObjectMap } from '../../../shared/contract/regions.ts';
import { engine } from '../../engine/client.ts';
import { useNavigation } from '../../navigation/navigation.ts';
import { usePreferences } from '../../navigation/preferences.ts';
import { useModel } from '../../search/models/ModelOffer.tsx';
import { openSearch } from '../../search/query/actions.ts';
import { viewOf } from '../../search/query/state.ts';
import { prepareAnswer } from '../../search/results/answers.ts';
import { useViewer } from '../../viewer/state.ts';
import type { Point } from '../editing.ts';
import { rectStyle } from '../gestures.ts';
import styles from './objects.module.css';
import { objectAt, outlineOfObject, positionOf } from './shapes.ts';

/** A second click within this time zooms instead. The search is under way meanwhile. */
const DOUBLE_CLICK_MS = 300;
const KEY_STEPS: Partial<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 };

/** Whether the viewer lights objects up, and whether it could. */
export function usePointing() {
  const hasModel = useModel('subject')?.state === 'installed';
  return { hasModel, isOn: usePreferences(({ pointsAtObjects }) => pointsAtObjects) && hasModel };
}

function Outline({ map, object }: { map: ObjectMap; object: number }) {
  const path = useMemo(() => outlineOfObject(map, object), [map, object]);
  return (
    <div className={styles.outline}>
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        <path d={path} data-object />
      </svg>
      <div style={rectStyle(map.rects[object])} aria-hidden>
        <span>Find this</span>
      </div>
    </div>
  );
}

interface Props {
  photoId: number;
  pictureKey: string;
}

function Objects({ photoId, pictureKey }: Props) {
  const [pointer, setPointer] = useState<Point>();
  const [chosen, setChosen] = useState<number>();
  // The model runs only once a photo is pointed at, so stepping through photos costs nothing.
  const { data: map, error } = useQuery({
    // By its picture, or the model would run again for every photo that is indexed meanwhile.
    queryKey: ['objects', pictureKey],
    queryFn: () => engine.call('regions.objects', { source: { photoId } }),
    meta: { topics: ['models'] },
    enabled: pointer !== undefined || chosen !== undefined,
  });
  const timer = useRef<number>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);
  const count = map?.rects.length ?? 0;
  const lit = map && (pointer ? objectAt(map, pointer) : chosen);
  const rect = lit === undefined ? undefined : map?.rects[lit];

  function find(delay: number) {
    if (!rect) return;
    const view = viewOf({ kind: 'pattern', query: { source: { photoId }, region: { rect }, anywhere: true } });
    prepareAnswer(view);
    timer.current = window.setTimeout(() => {
      // One click leaves the viewer, so Back must undo that too.
      useNavigation.getState().current.memory.reopensViewer = useViewer.getState().own === null;
      openSearch(view);
    }, delay);
  }

  function follow({ currentTarget, clientX, clientY }: MouseEvent) {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    setPointer([(clientX - left) / width, (clientY - top) / height]);
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = KEY_STEPS[event.key];
    if (!step || count === 0) return;
    event.preventDefault();
    setPointer(undefined);
    setChosen(((chosen ?? 0) + step + count) % count);
  }

  return (
    <>
      <button
        type="button"
        className={styles.surface}
        aria-label="Find an object"
        aria-description="The up and down arrows choose an object, and Enter finds it in other photos."
        data-lit={rect ? true : undefined}
        onPointerMove={follow}
        onPointerLeave={() => setPointer(undefined)}
        // The pane would capture the pointer, and with it the click.
        onPointerDown={(event) => event.stopPropagation()}
        // The viewer keeps the keyboard.
        onMouseDown={(event) => event.preventDefault()}
        onClick={({ detail }) => {
          clearTimeout(timer.current);
          if (detail < 2) find(detail * DOUBLE_CLICK_MS);
        }}
        onFocus={() => setChosen(0)}
        onBlur={() => setChosen(undefined)}
        onKeyDown={onKeyDown}
      />
      {map && rect && lit !== undefined && <Outline key={lit} map={map} object={lit} />}
      <p className={styles.hint} role="status">
        {error?.message}
        {map &&
          chosen !== undefined &&
          count === 0 &&
          'Nothing stands out in this photo. Press R to draw round a part.'}
        {map?.rects[chosen ?? -1] &&
          `Object ${(chosen ?? 0) + 1} of ${count}, ${positionOf(map.rects[chosen ?? 0])}. ↑ ↓ choose another, and Enter finds it.`}
      </p>
    </>
  );
}

/** Lies over the photo in the viewer. The object under the pointer lights up, and a click finds it across the library. */
export function ObjectOverlay(props: Props) {
  const isPlaying = useViewer(({ playing }) => playing);
  return usePointing().isOn && !isPlaying && <Objects key={props.pictureKey} {...props} />;
}
