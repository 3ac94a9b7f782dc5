import { Pipette, Plus, X } from 'lucide-react';
import { useRef } from 'react';
import { flushSync } from 'react-dom';
import { create } from 'zustand';
import { withShares } from '../../shared/colours.ts';
import type { Source } from '../../shared/contract/query.ts';
import { MAX_COLOURS } from '../../shared/limits.ts';
import { PHOTOS_DRAG_TYPE, useDrop } from '../grid/drag.ts';
import { askForPhotoTo } from '../search/entry/PhotoPrompt.tsx';
import { percent } from '../search/percent.ts';
import { usePicture } from '../search/picture/usePicture.ts';
import { changeQuery } from '../search/query/history.ts';
import { droppedSource } from '../search/query/outside.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { Slider } from '../ui/controls.tsx';
import { toast } from '../ui/toast.tsx';
import layout from './Canvas.module.css';
import { ColourButton, colourName, Swatches } from './ColourChoice.tsx';
import styles from './Colours.module.css';
import { Eyedropper } from './Eyedropper.tsx';
import { Palette } from './Palette.tsx';
import { type ColourView, resume } from './views.ts';

type Colours = ColourView['search']['query']['colours'];

const MIN_SHARE = 0.05;
const NEW_COLOUR = '#b4643c';

/** The photo under the eyedropper. It is a tool, and no part of the search. */
const useSampled = create<{ source?: Source }>(() => ({}));

function sample(source: Source): void {
  useSampled.setState({ source });
  resume('colour');
}

/** The other colours keep their shares, or give way in proportion where there is no room. */
function withShare(colours: Colours, index: number, wanted: number): Colours {
  const now = withShares(colours);
  const share = Math.min(wanted, 1 - MIN_SHARE * (now.length - 1));
  const others = now.reduce((sum, own, at) => sum + (at === index ? 0 : own.share), 0);
  const scale = Math.min(1, (1 - share) / others);
  return now.map((own, at) => ({ ...own, share: at === index ? share : own.share * scale }));
}

export function ColourEditor({ view }: { view: ColourView }) {
  const { colours } = view.search.query;
  const shown = withShares(colours);
  const { source } = useSampled();
  const picture = usePicture(source);
  const editor = useRef<HTMLDivElement>(null);
  const find = (selector: string) => editor.current?.querySelector<HTMLElement>(selector);
  const change = (changed: Colours, label: string, gesture?: string) =>
    changeQuery(view, { colours: changed }, { label, gesture });
  const remove = (index: number) => change(colours.toSpliced(index, 1), 'Removed a colour');
  function add(colour: string) {
    if (colours.length < MAX_COLOURS) change([...colours, { colour }], 'Added a colour');
    else toast(`A search takes up to ${MAX_COLOURS} colours. Remove one first.`, { failed: true });
  }
  function toggle(colour: string) {
    const index = colours.findIndex((own) => own.colour === colour);
    if (index >= 0) remove(index);
    else add(colour);
  }
  function mixAnother() {
    flushSync(() => add(NEW_COLOUR));
    find('li:last-child button')?.click();
  }
  function removeRow(index: number) {
    // The last row's button goes with it.
    if (index === colours.length - 1) find('[role=toolbar] button')?.focus();
    remove(index);
  }
  const addNew = (colour: string) => colours.some((own) => own.colour === colour) || add(colour);
  const drop = useDrop([PHOTOS_DRAG_TYPE, 'Files'], async (data) => {
    const dropped = await droppedSource(data);
    if (dropped) sample(dropped);
  });

  return (
    <div ref={editor} className={styles.editor} {...drop}>
      <div className={layout.group}>
        <div className={styles.mix} aria-hidden>
          {shown.map(({ colour, share }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a colour changes while it is mixed.
            <span key={index} style={{ background: colour, width: `${100 * share}%` }} />
          ))}
        </div>
        <Swatches chosen={colours.map(({ colour }) => colour)} onChoose={toggle} />
        <ul className={layout.rows} aria-label="Chosen colours">
          {shown.map(({ colour, share }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a colour changes while it is mixed.
            <li key={index} aria-label={colourName(colour)}>
              <ColourButton
                label={`Change colour ${index + 1}`}
                colour={colour}
                onChange={(mixed) =>
                  change(colours.with(index, { ...colours[index], colour: mixed }), 'Changed a colour', `mix ${index}`)
                }
              />
              <Slider
                label={`Share of ${colourName(colour)}`}
                minValue={MIN_SHARE}
                maxValue={1}
                step={MIN_SHARE}
                formatOptions={{ style: 'percent' }}
                value={share}
                onChange={(value) => change(withShare(colours, index, value), 'Changed a share', `share ${index}`)}
              />
              <span className={styles.share}>{percent(share)}</span>
              <IconButton icon={X} label={`Remove ${colourName(colour)}`} small onPress={() => removeRow(index)} />
            </li>
          ))}
        </ul>
        <div className={styles.buttons}>
          <Button icon={Plus} isDisabled={colours.length >= MAX_COLOURS} onPress={mixAnother}>
            Other colour…
          </Button>
          <Button icon={Pipette} onPress={() => askForPhotoTo('Click the photo to take colours from.', sample)}>
            From a photo…
          </Button>
        </div>
      </div>
      {source && picture && (
        <div className={layout.group}>
          <h3>Click the photo to take a colour</h3>
          <Eyedropper picture={picture} onPick={addNew} />
          <Palette
            source={source}
            verb="Add"
            onChoose={addNew}
            all="Use all its colours"
            onChooseAll={(all) => change(all, 'Took a photo’s colours')}
          />
        </div>
      )}
    </div>
  );
}
