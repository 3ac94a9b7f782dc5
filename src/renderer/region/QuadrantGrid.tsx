import { type KeyboardEvent, useRef, useState } from 'react';
import type { Region } from '../../shared/contract/query.ts';
import { cellRect } from '../../shared/regions.ts';
import { useCommands } from '../commands/registry.ts';
import { clamp, holderOf, isSelected, namesAt, quadrantsOf, swept, WEIGHTS } from './editing.ts';
import { arrowSteps, rectStyle } from './gestures.ts';
import styles from './RegionPicker.module.css';

interface Props {
  level: number;
  region: Region;
  onChange(region: Region, gesture?: unknown): void;
}

/** A toggle button for each quadrant of one level, over the photo. The picker follows the pointer. */
export function QuadrantGrid({ level, region, onChange }: Props) {
  const grid = useRef<HTMLFieldSetElement>(null);
  const [focused, setFocused] = useState(0);
  const side = 2 ** level;
  const names = namesAt(level);
  const quadrants = quadrantsOf(region);
  const isPartlySelected = (cell: number) => Object.keys(quadrants).some((name) => name.startsWith(names[cell]));
  const focus = (cell: number) => grid.current?.querySelectorAll('button')[cell].focus();

  const sweep = (from: number, to: number, selected: boolean) => onChange(swept(region, level, [from, to], selected));

  function onKeyDown(event: KeyboardEvent) {
    const step = arrowSteps[event.key];
    if (!step) return;
    event.preventDefault();
    const to =
      clamp(Math.floor(focused / side) + step[1], 0, side - 1) * side + clamp((focused % side) + step[0], 0, side - 1);
    if (event.shiftKey) sweep(focused, to, true);
    focus(to);
  }

  const weigh = (steps: number) => ({
    when: () => grid.current?.contains(document.activeElement) ?? false,
    run() {
      const name = holderOf(quadrants, names[focused]);
      if (!name) return;
      const weight = clamp(Number((quadrants[name] + steps * WEIGHTS.step).toFixed(2)), WEIGHTS.min, WEIGHTS.max);
      onChange({ quadrants: { ...quadrants, [name]: weight } }, name);
    },
  });
  useCommands({ zoomIn: weigh(1), zoomOut: weigh(-1) }, 'overlay');

  return (
    <fieldset
      ref={grid}
      className={styles.surface}
      aria-label="Quadrants"
      data-faint={'rect' in region || undefined}
      onKeyDown={onKeyDown}
    >
      {names.map((name, cell) => (
        <button
          key={name}
          type="button"
          className={styles.cell}
          style={rectStyle(cellRect(cell, side))}
          aria-label={`Quadrant ${name}`}
          aria-pressed={isSelected(region, level, cell) || (isPartlySelected(cell) && 'mixed')}
          tabIndex={cell === focused ? 0 : -1}
          onFocus={() => setFocused(cell)}
          // A click without a pointer comes from the keyboard or a screen reader.
          onClick={({ detail }) => detail === 0 && sweep(cell, cell, !isSelected(region, level, cell))}
        />
      ))}
    </fieldset>
  );
}
