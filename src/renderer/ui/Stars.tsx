import { Star } from 'lucide-react';
import { MAX_RATING } from '../../shared/limits.ts';
import { countOf } from './format.ts';
import styles from './Stars.module.css';

const STARS = Array.from({ length: MAX_RATING }, (_, index) => index + 1);

/** A click on the chosen star gives 0. */
export function Stars({ label, value, onChange }: { label: string; value: number; onChange(value: number): void }) {
  return (
    <fieldset className={styles.stars} aria-label={label}>
      {STARS.map((stars) => (
        <button
          key={stars}
          type="button"
          aria-label={countOf(stars, 'star')}
          aria-pressed={stars === value}
          data-lit={stars <= value || undefined}
          onClick={() => onChange(stars === value ? 0 : stars)}
        >
          <Star />
        </button>
      ))}
    </fieldset>
  );
}
