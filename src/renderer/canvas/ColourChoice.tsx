// The controls that choose one colour.
import { useState } from 'react';
import * as Aria from 'react-aria-components';
import { BAD_COLOUR, parseHex } from '../../shared/colours.ts';
import { TextField } from '../ui/controls.tsx';
import { Popover } from '../ui/Menu.tsx';
import styles from './Colours.module.css';

/** As they come out in photos, which is duller than on a paint box. */
const SWATCHES = {
  Red: '#c8281e',
  Orange: '#e6822d',
  Yellow: '#e6c81e',
  'Light green': '#8cb446',
  Green: '#376e2d',
  Turquoise: '#32aab4',
  'Sky blue': '#6fa8dc',
  Blue: '#23509b',
  Navy: '#19234b',
  Purple: '#78469b',
  Pink: '#e68caa',
  Sand: '#d7b98c',
  Brown: '#6e4b2d',
  White: '#f5f5f5',
  Grey: '#8c8c8c',
  Black: '#141414',
};

export const colourName = (colour: string): string =>
  Object.entries(SWATCHES).find(([, hex]) => hex === colour)?.[0] ?? colour;

export function Swatches({ chosen, onChoose }: { chosen: readonly string[]; onChoose(colour: string): void }) {
  return (
    <Aria.Toolbar aria-label="Colours" className={styles.swatches}>
      {Object.entries(SWATCHES).map(([name, colour]) => (
        <button
          key={name}
          type="button"
          title={name}
          aria-label={name}
          aria-pressed={chosen.includes(colour)}
          style={{ background: colour }}
          onClick={() => onChoose(colour)}
        />
      ))}
    </Aria.Toolbar>
  );
}

interface Props {
  colour: string;
  onChange(colour: string): void;
}

function Picker({ colour, onChange }: Props) {
  // Kept beside the colour, since a grey has no hue, and half-typed text is no colour.
  const [mixed, setMixed] = useState(() => Aria.parseColor(colour).toFormat('hsb'));
  const [text, setText] = useState(colour);
  function mix(next: Aria.Color) {
    const hex = next.toString('hex').toLowerCase();
    setMixed(next);
    setText(hex);
    onChange(hex);
  }
  function type(typed: string) {
    const hex = parseHex(typed);
    setText(typed);
    if (!hex) return;
    setMixed(Aria.parseColor(hex).toFormat('hsb'));
    onChange(hex);
  }
  return (
    <div className={styles.picker}>
      <Aria.ColorArea className={styles.area} xChannel="saturation" yChannel="brightness" value={mixed} onChange={mix}>
        <Aria.ColorThumb className={styles.thumb} />
      </Aria.ColorArea>
      <Aria.ColorSlider aria-label="Hue" channel="hue" value={mixed} onChange={mix}>
        <Aria.SliderTrack className={styles.hues}>
          <Aria.ColorThumb className={styles.thumb} />
        </Aria.SliderTrack>
      </Aria.ColorSlider>
      <TextField label="Hex" value={text} error={parseHex(text) ? undefined : BAD_COLOUR} onChange={type} />
    </div>
  );
}

/** Shows a colour, and opens a picker for any other. */
export function ColourButton({ label, ...props }: Props & { label: string }) {
  const trigger = <Aria.Button aria-label={label} className={styles.well} style={{ color: props.colour }} />;
  return (
    <Popover label={label} trigger={trigger}>
      <Picker {...props} />
    </Popover>
  );
}
