import { X } from 'lucide-react';
import type { Region } from '../../shared/contract/query.ts';
import { quadrantRect } from '../../shared/regions.ts';
import { PanelSection } from '../search/panel/PanelSection.tsx';
import { percent } from '../search/percent.ts';
import { Crop } from '../search/picture/Crop.tsx';
import type { PictureView } from '../search/picture/usePicture.ts';
import { IconButton } from '../ui/Button.tsx';
import { Slider } from '../ui/controls.tsx';
import { type Quadrants, sharesOf, WEIGHTS, withSelected } from './editing.ts';
import styles from './QueryPane.module.css';

interface Props {
  picture: PictureView;
  quadrants: Quadrants;
  /** After relevance feedback has re-weighted them. */
  shares: Record<string, number>;
  onChange(region: Region, gesture?: unknown): void;
}

export function QuadrantWeights({ picture, quadrants, shares, onChange }: Props) {
  const chosen = sharesOf(quadrants);
  const isAdjusted = (name: string) => percent(chosen[name]) !== percent(shares[name]);
  const names = Object.keys(quadrants).sort();
  return (
    <PanelSection title="How much each part counts">
      <ul className={styles.weights}>
        {names.map((name) => (
          <li key={name}>
            <span className={styles.part}>
              <Crop picture={picture} rects={[quadrantRect(name)]} />
            </span>
            <Slider
              label={`Weight of part ${name}`}
              minValue={WEIGHTS.min}
              maxValue={WEIGHTS.max}
              step={WEIGHTS.step}
              value={quadrants[name]}
              onChange={(weight) => onChange({ quadrants: { ...quadrants, [name]: weight } }, name)}
            />
            <span className={styles.share}>
              {isAdjusted(name) && <span>{percent(chosen[name])} → </span>}
              {percent(shares[name])}
            </span>
            <IconButton
              icon={X}
              small
              label={`Deselect part ${name}`}
              onPress={() => onChange({ quadrants: withSelected(quadrants, [name], false) })}
            />
          </li>
        ))}
      </ul>
      {names.some(isAdjusted) && <p>Your marks have shifted the weights to the parts that the good results share.</p>}
    </PanelSection>
  );
}
