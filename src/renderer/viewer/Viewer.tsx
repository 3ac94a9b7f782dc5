import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useEffect, useEffectEvent, useMemo, useRef, useState, useSyncExternalStore } from 'react';
import { acceleratorOf } from '../commands/keys.ts';
import { isInOverlay, isTyping } from '../commands/listen.ts';
import { photoMenu } from '../commands/photoMenu.ts';
import { useCommands } from '../commands/registry.ts';
import { Details } from '../details/Details.tsx';
import { usePhoto } from '../engine/photos.ts';
import { useCall } from '../engine/queries.ts';
import { focusGrid } from '../grid/gridInput.ts';
import { usePreferences } from '../navigation/preferences.ts';
import { useSelection } from '../navigation/selection.ts';
import { IconButton } from '../ui/Button.tsx';
import { showContextMenu } from '../ui/contextMenu.tsx';
import { formatNumber } from '../ui/format.ts';
import { useSize } from '../ui/useSize.ts';
import { videoKeys } from '../video/keys.ts';
import { isVideoPlaying, usePlayer } from '../video/state.ts';
import { VideoControls } from '../video/VideoControls.tsx';
import { Filmstrip } from './Filmstrip.tsx';
import { PhotoPane } from './PhotoPane.tsx';
import { closeViewer, showInViewer, useViewer } from './state.ts';
import { useZoom } from './useZoom.ts';
import styles from './Viewer.module.css';
import { ViewerBar } from './ViewerBar.tsx';

const SLIDE_MS = 4000;
const IDLE_MS = 2000;
const PAN_STEP = 120;
const UNKNOWN_SIZE = { width: 1, height: 1 };

function onFullScreenChange(listener: () => void) {
  document.addEventListener('fullscreenchange', listener);
  return () => document.removeEventListener('fullscreenchange', listener);
}

/** Whether the pointer has rested a while. */
function useIdle(): [boolean, () => void] {
  const [idle, setIdle] = useState(true);
  const timer = useRef<number>(undefined);
  function wake() {
    setIdle(false);
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => setIdle(true), IDLE_MS);
  }
  return [idle, wake];
}

function useKeys(actions: Record<string, () => void>): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const key = acceleratorOf(event);
    const pressesButton = key === 'Space' && document.activeElement?.matches('button:focus-visible');
    const movesSlider = /^(Left|Right|Up|Down|Home|End)$/.test(key) && document.activeElement?.matches('[type=range]');
    const hasOwnKeys = document.activeElement?.closest('[data-own-keys]');
    if (!actions[key] || hasOwnKeys || isInOverlay() || isTyping() || pressesButton || movesSlider) return;
    event.preventDefault();
    actions[key]();
  });
  useEffect(() => {
    const listening = new AbortController();
    window.addEventListener('keydown', (event) => onKeyDown(event), { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
}

/** A grid keeps its list up to date. Of one that is the viewer's own, photos that have gone are dropped here. */
function useOwnListFollowsLibrary(): void {
  const { list, own } = useViewer();
  const { data, isFetching } = useCall('photos.get', { ids: [...(own?.ids ?? [])] }, { enabled: own !== null });
  useEffect(() => {
    if (own && data && !isFetching) list?.show(data.map(({ id }) => id));
  }, [list, own, data, isFetching]);
}

/** One photo, large, over the rest of the window. It shows the focused photo, so every command acts on that. */
export function Viewer({ ids }: { ids: readonly number[] }) {
  const root = useRef<HTMLElement>(null);
  const pane = useRef<HTMLDivElement>(null);
  const size = useSize(pane);
  const id = useSelection((selection) => selection.focus);
  const index = useMemo(() => ids.indexOf(id ?? -1), [ids, id]);
  const photo = usePhoto(id);
  const zooming = useZoom(photo ?? UNKNOWN_SIZE, size);
  const playing = useViewer((viewer) => viewer.playing);
  const details = usePreferences((preferences) => preferences.viewerDetails);
  const fullScreen = useSyncExternalStore(onFullScreenChange, () => document.fullscreenElement !== null);
  const [completed, setCompleted] = useState<number>();
  const [isNoted, setNoted] = useState(false);
  const [idle, wake] = useIdle();
  const { player } = usePlayer();

  const show = (position: number) => position in ids && showInViewer(ids[position]);
  const following = ids[(index + 1) % ids.length];

  useOwnListFollowsLibrary();
  useEffect(() => {
    root.current?.focus();
    return () => focusGrid();
  }, []);
  useEffect(() => {
    if (!playing || completed !== id) return;
    const timer = setInterval(
      () => isInOverlay() || isTyping() || isVideoPlaying() || showInViewer(following),
      SLIDE_MS,
    );
    return () => clearInterval(timer);
  }, [playing, completed, id, following]);

  const togglePlaying = () => useViewer.setState({ playing: !playing });
  useKeys({
    Left: () => show(index - 1),
    Right: () => show(index + 1),
    Home: () => show(0),
    End: () => show(ids.length - 1),
    'Shift+Left': () => zooming.pan(PAN_STEP, 0),
    'Shift+Right': () => zooming.pan(-PAN_STEP, 0),
    'Shift+Up': () => zooming.pan(0, PAN_STEP),
    'Shift+Down': () => zooming.pan(0, -PAN_STEP),
    Space: playing ? togglePlaying : closeViewer,
    Escape: playing ? togglePlaying : closeViewer,
    ...videoKeys(player, !zooming.isFitted),
  });
  useCommands(
    {
      back: { run: closeViewer },
      zoomIn: { run: zooming.zoomIn },
      zoomOut: { run: zooming.zoomOut },
      actualSize: { run: () => zooming.toggle() },
      slideshow: { run: togglePlaying },
      toggleFaces: { run: () => usePreferences.setState(({ viewerFaces }) => ({ viewerFaces: !viewerFaces })) },
      toggleDetails: { run: () => usePreferences.setState({ viewerDetails: !details }) },
      // The browser would otherwise select the page's text.
      selectAll: { run() {} },
    },
    'overlay',
  );

  const showsDetails = details && !playing;
  const bare = playing || fullScreen;
  const arrow = { onPhoto: true, preventFocusOnPress: true, excludeFromTabOrder: true };
  return (
    <main
      ref={root}
      tabIndex={-1}
      className={styles.viewer}
      aria-label="Viewer"
      data-theme="dark"
      data-bare={bare || undefined}
      data-playing={playing || undefined}
      data-idle={idle || undefined}
      data-details={showsDetails || undefined}
      data-player={player ? true : undefined}
      data-noted={isNoted || undefined}
      onPointerMove={wake}
    >
      <ViewerBar
        photo={photo}
        position={`${formatNumber(index + 1)} of ${formatNumber(ids.length)}`}
        zooming={zooming}
        fullScreen={fullScreen}
      />
      <div className={styles.middle}>
        <PhotoPane
          ref={pane}
          size={size}
          id={id ?? 0}
          neighbours={index < 0 ? [] : [following, ids[Math.max(0, index - 1)]]}
          zooming={zooming}
          completed={completed}
          onComplete={setCompleted}
          onNoted={setNoted}
          onContextMenu={(event) => showContextMenu(event, photoMenu([ids[index]]))}
        />
        <VideoControls />
        {index > 0 && (
          <IconButton
            {...arrow}
            icon={ChevronLeft}
            label="Previous photo"
            className={styles.previous}
            onPress={() => show(index - 1)}
          />
        )}
        {index < ids.length - 1 && (
          <IconButton
            {...arrow}
            icon={ChevronRight}
            label="Next photo"
            className={styles.next}
            onPress={() => show(index + 1)}
          />
        )}
      </div>
      {!bare && ids.length > 1 && <Filmstrip ids={ids} index={index} />}
      {showsDetails && (
        <section className={styles.details} aria-label="Details">
          <Details untitled />
        </section>
      )}
    </main>
  );
}
