import { ImagePlus } from 'lucide-react';
import { useEffect } from 'react';
import { create } from 'zustand';
import { isInOverlay } from '../commands/listen.ts';
import { askForPhotoTo } from '../search/entry/PhotoPrompt.tsx';
import { changeQuery } from '../search/query/history.ts';
import { importFiles } from '../search/query/outside.ts';
import { Button } from '../ui/Button.tsx';
import { Segmented, Slider } from '../ui/controls.tsx';
import { addPart } from './addPart.tsx';
import styles from './Canvas.module.css';
import { ColourButton, Swatches } from './ColourChoice.tsx';
import { PartList } from './PartList.tsx';
import { type Brush, type PartsProps, Surface } from './Surface.tsx';
import { selectPart, useSelectedPart } from './selectedPart.ts';
import type { CanvasView } from './views.ts';

const TOOLS = [
  { value: 'brush', label: 'Brush' },
  { value: 'eraser', label: 'Eraser' },
  { value: 'move', label: 'Move' },
] as const;

const useBrush = create<Brush>(() => ({ tool: 'brush', colour: '#6fa8dc', size: 0.24 }));
const paintIn = (colour: string) => useBrush.setState({ colour, tool: 'brush' });

/** A pasted picture becomes a part, where elsewhere it would start a new search. */
async function onPaste(event: ClipboardEvent): Promise<void> {
  const [file] = event.clipboardData?.files ?? [];
  if (!file || isInOverlay()) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  for (const source of await importFiles([file])) addPart(source);
}

export function CanvasEditor({ view }: { view: CanvasView }) {
  const { parts } = view.search.query;
  const brush = useBrush();
  const selected = useSelectedPart(({ index }) => index);
  useEffect(() => () => selectPart(undefined), []);
  const props: PartsProps = {
    parts,
    // Undo may have taken the part away.
    selected: selected !== undefined && selected < parts.length ? selected : undefined,
    onSelect: selectPart,
    onChange: (changed, label, gesture) => changeQuery(view, { parts: changed }, { label, gesture }),
  };
  useEffect(() => {
    window.addEventListener('paste', onPaste, true);
    return () => window.removeEventListener('paste', onPaste, true);
  }, []);

  return (
    <>
      <div className={styles.tools}>
        <Segmented label="Tool" options={TOOLS} value={brush.tool} onChange={(tool) => useBrush.setState({ tool })} />
        <Button
          variant="quiet"
          isDisabled={parts.length === 0}
          onPress={() => props.onChange([], 'Cleared the canvas')}
        >
          Clear
        </Button>
      </div>
      <div data-canvas>
        <Surface brush={brush} {...props} />
      </div>
      <div className={styles.controls} data-canvas>
        <Swatches chosen={[brush.colour]} onChoose={paintIn} />
        <div className={styles.line}>
          <ColourButton label="Brush colour" colour={brush.colour} onChange={paintIn} />
          <span aria-hidden>Size</span>
          <Slider
            label="Brush size"
            minValue={0.08}
            maxValue={0.6}
            step={0.04}
            value={brush.size}
            onChange={(size) => useBrush.setState({ size })}
          />
          <Button icon={ImagePlus} onPress={() => askForPhotoTo('Click the photo to take a part from.', addPart)}>
            Add a photo…
          </Button>
        </div>
        <PartList {...props} />
      </div>
    </>
  );
}
