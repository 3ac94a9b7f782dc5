import { X } from 'lucide-react';
import type { CanvasPart } from '../../shared/contract/canvas.ts';
import { IconButton } from '../ui/Button.tsx';
import { Checkbox, Slider } from '../ui/controls.tsx';
import styles from './Canvas.module.css';
import { PartPicture, usePartName } from './PartPicture.tsx';
import type { PartsProps } from './Surface.tsx';

/** The slider shows the logarithm, so that a new part lies half-way between a quarter and four times. */
const WEIGHT_RANGE = { minValue: -2, maxValue: 2, step: 0.5 };

function PartRow({ index, parts, selected, onSelect, onChange }: PartsProps & { index: number }) {
  const part = parts[index];
  const name = usePartName(part, parts);
  const change = (to: Partial<CanvasPart>, label: string, gesture?: string) =>
    onChange(parts.with(index, { ...part, ...to }), label, gesture);
  function remove() {
    // The button goes with its row.
    document.querySelector<HTMLElement>('[data-tool]')?.focus({ preventScroll: true });
    onSelect(undefined);
    onChange(parts.toSpliced(index, 1), 'Removed a part');
  }
  return (
    <li aria-label={name} data-selected={index === selected || undefined} onFocus={() => onSelect(index)}>
      <span className={styles.thumbnail} title={name}>
        <PartPicture part={part} />
      </span>
      <Slider
        label={`Weight of ${name}`}
        {...WEIGHT_RANGE}
        value={Math.log2(part.weight ?? 1)}
        onChange={(value) => change({ weight: 2 ** value }, 'Changed a weight', `weight ${index}`)}
      />
      <Checkbox
        isSelected={part.anywhere === true}
        onChange={(anywhere) => change({ anywhere }, anywhere ? 'Let a part lie anywhere' : 'Kept a part in position')}
      >
        Anywhere
      </Checkbox>
      <IconButton icon={X} label={`Remove ${name}`} small onPress={remove} />
    </li>
  );
}

/** How much each part counts, and whether its position does. */
export function PartList(props: PartsProps) {
  if (props.parts.length === 0) return null;
  return (
    <div className={styles.group}>
      <h3>How much each part counts</h3>
      <ul className={styles.rows} aria-label="Parts">
        {props.parts.map((_, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: parts have no other identity.
          <PartRow key={index} index={index} {...props} />
        ))}
      </ul>
    </div>
  );
}
