import { UserRoundPlus } from 'lucide-react';
import {
  type KeyboardEvent,
  type RefObject,
  type SyntheticEvent,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from 'react';
import type { Face } from '../../shared/contract/people.ts';
import type { Rect } from '../../shared/contract/query.ts';
import { photoMenu } from '../commands/photoMenu.ts';
import { edit } from '../engine/edits.ts';
import { useCall } from '../engine/queries.ts';
import { usePreferences } from '../navigation/preferences.ts';
import { rectStyle } from '../region/gestures.ts';
import { ModelOffer, useModel } from '../search/models/ModelOffer.tsx';
import { Button } from '../ui/Button.tsx';
import { showContextMenu } from '../ui/contextMenu.tsx';
import { countOf } from '../ui/format.ts';
import type { MenuItems } from '../ui/Menu.tsx';
import { askWho, nameFace, searchItems } from './actions.tsx';
import { DrawnBox } from './DrawnBox.tsx';
import styles from './FaceLayer.module.css';

const FIRST_BOX: Rect = [0.42, 0.4, 0.16, 0.2];

/** The pane below would take the press for the start of a pan. */
const keepFromPane = (event: SyntheticEvent) => event.stopPropagation();

function menuOf(face: Face): MenuItems {
  const ids = [face.id];
  return [
    ...searchItems([face]),
    'separator',
    { label: face.name ? 'Someone else…' : 'Name…', run: () => nameFace(face) },
    face.personId !== null && {
      label: face.name ? `Not ${face.name}` : 'Not this person',
      run: () => edit('faces.reject', { ids }),
    },
    { label: 'Not a face', run: () => edit('faces.remove', { ids }) },
  ];
}

/** An unseen face still answers a right-click. It has no element, which would hide the objects below from the pointer. */
function useUnseenFaces(layer: RefObject<HTMLElement | null>, faces: Face[]): void {
  const onContextMenu = useEffectEvent((event: MouseEvent) => {
    if (!layer.current) return;
    const { left, top, width, height } = layer.current.getBoundingClientRect();
    const [x, y] = [(event.clientX - left) / width, (event.clientY - top) / height];
    const face = faces.find(
      ({ rect }) => x >= rect[0] && x <= rect[0] + rect[2] && y >= rect[1] && y <= rect[1] + rect[3],
    );
    if (!face) return;
    event.stopPropagation();
    showContextMenu(event, [
      ...searchItems([face]).slice(0, 1),
      { label: face.name ?? 'This face', items: menuOf(face).slice(1) },
      'separator',
      ...photoMenu([face.photoId]),
    ]);
  });
  useEffect(() => {
    const pane = layer.current?.closest<HTMLElement>('[data-pane]');
    pane?.addEventListener('contextmenu', onContextMenu);
    return () => pane?.removeEventListener('contextmenu', onContextMenu);
  }, [layer]);
}

function Box({ face }: { face: Face }) {
  return (
    <button
      type="button"
      className={styles.box}
      style={rectStyle(face.rect)}
      data-named={face.name !== null || undefined}
      onPointerDown={keepFromPane}
      onDoubleClick={keepFromPane}
      onClick={() => nameFace(face)}
      onContextMenu={(event) => {
        keepFromPane(event);
        showContextMenu(event, menuOf(face));
      }}
    >
      <span>{face.name ?? 'Add a name'}</span>
    </button>
  );
}

interface Props {
  photoId: number;
  /** Where the picture lies in the viewer's pane. */
  box: { left: number; top: number; width: number; height: number };
}

/** The faces of the photo in the viewer: to see, name and search by, and to draw where one was missed. */
export function FaceLayer({ photoId, box }: Props) {
  const isShown = usePreferences((preferences) => preferences.viewerFaces);
  const hasModel = useModel('faces')?.state === 'installed';
  const faces = useCall('faces.inPhoto', { photoId }, { enabled: hasModel || isShown }).data;
  const [drawing, setDrawing] = useState<Rect>();
  const layer = useRef<HTMLDivElement>(null);
  const inPicture = faces?.filter(({ at }) => at === null) ?? [];
  useUnseenFaces(layer, isShown ? [] : inPicture);
  const isDrawing = isShown && drawing !== undefined;

  async function finish(rect: Rect) {
    const name = await askWho({ hint: 'This names the face that you have drawn.' });
    if (name && (await edit('faces.draw', { photoId, rect, name }))) setDrawing(undefined);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === 'Escape') setDrawing(undefined);
    if (event.key !== 'Enter' || !drawing || !layer.current?.contains(event.target as Node)) return;
    event.preventDefault();
    finish(drawing);
  }

  function controls() {
    if (!hasModel) return <ModelOffer model="faces" />;
    if (!drawing) {
      return (
        <>
          <p>{faces && (faces.length > 0 ? countOf(faces.length, 'face') : 'No faces found')}</p>
          <Button icon={UserRoundPlus} onPress={() => setDrawing(FIRST_BOX)}>
            Add a face
          </Button>
        </>
      );
    }
    return (
      <>
        <p>Draw a box round the face</p>
        <Button onPress={() => setDrawing(undefined)}>Cancel</Button>
        <Button variant="primary" onPress={() => finish(drawing)}>
          Name…
        </Button>
      </>
    );
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it listens on behalf of the controls within
    <div data-own-keys={isDrawing || undefined} onKeyDown={onKeyDown}>
      <div ref={layer} className={styles.layer} style={box}>
        {isShown && inPicture.map((face) => <Box key={face.id} face={face} />)}
        {isDrawing && <DrawnBox rect={drawing} onChange={setDrawing} />}
      </div>
      {isShown && (
        // biome-ignore lint/a11y/noStaticElementInteractions: it only shields its buttons from the pane
        <div className={styles.controls} onPointerDown={keepFromPane} onDoubleClick={keepFromPane}>
          {controls()}
        </div>
      )}
    </div>
  );
}
