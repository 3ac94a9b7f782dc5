import {
  ArrowLeft,
  Info,
  Maximize,
  Minimize,
  Pause,
  Play,
  RotateCcwSquare,
  ScanFace,
  ScanSearch,
  ZoomIn,
  ZoomOut,
} from 'lucide-react';
import type { Photo } from '../../shared/contract/browse.ts';
import { CommandButton } from '../commands/CommandButton.tsx';
import { describeMoment } from '../corrections/words.ts';
import { StackToggle } from '../culling/FlagControls.tsx';
import { usePreferences } from '../navigation/preferences.ts';
import { MarkControls } from '../organise/MarkControls.tsx';
import { MoreActions } from '../organise/SelectionActions.tsx';
import { PointingToggle } from '../region/objects/PointingToggle.tsx';
import { Button, IconButton } from '../ui/Button.tsx';
import { closeViewer, useViewer } from './state.ts';
import type { Zooming } from './useZoom.ts';
import styles from './Viewer.module.css';

interface Props {
  photo: Photo | undefined;
  /** As "3 of 120". */
  position: string;
  zooming: Zooming;
  fullScreen: boolean;
}

export function ViewerBar({ photo, position, zooming, fullScreen }: Props) {
  const playing = useViewer((viewer) => viewer.playing);
  const details = usePreferences((preferences) => preferences.viewerDetails);
  const faces = usePreferences((preferences) => preferences.viewerFaces);
  return (
    <div className={styles.bar}>
      <IconButton icon={ArrowLeft} label="Close the viewer" shortcut="Escape" onPress={closeViewer} />
      <div className={styles.title} aria-live={playing ? 'off' : 'polite'}>
        <h1>{photo?.name ?? '…'}</h1>
        <p>
          {photo && <span>{describeMoment(photo)} · </span>}
          {position}
        </p>
      </div>
      {photo && <StackToggle id={photo.id} />}
      {photo && !details && (
        <div className={styles.roomy}>
          <MarkControls photos={[photo]} ids={[photo.id]} />
        </div>
      )}
      <div className={`${styles.roomy} ${styles.zoom}`}>
        <CommandButton command="turnLeft" icon={RotateCcwSquare} />
        <CommandButton command="zoomOut" icon={ZoomOut} isDisabled={!zooming.canZoomOut} />
        <Button variant="quiet" className={styles.percent} preventFocusOnPress onPress={() => zooming.toggle()}>
          {zooming.isFitted ? 'Fit' : `${zooming.percent}%`}
        </Button>
        <CommandButton command="zoomIn" icon={ZoomIn} />
      </div>
      {photo?.kind !== 'video' && <PointingToggle />}
      {photo?.kind !== 'video' && <CommandButton command="toggleFaces" icon={ScanFace} isOn={faces} />}
      <CommandButton command="findSimilar" icon={ScanSearch} />
      <CommandButton command="slideshow" icon={playing ? Pause : Play} isOn={playing} />
      <CommandButton command="fullScreen" icon={fullScreen ? Minimize : Maximize} isOn={fullScreen} />
      <CommandButton command="toggleDetails" icon={Info} isOn={details} />
      <MoreActions />
    </div>
  );
}
