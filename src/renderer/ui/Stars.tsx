import { Star } from 'lucide-react';
import { countOf } from './format.ts';
import styles from './Stars.module.css';

/** A click on the chosen star gives 0. */
export function Stars({ label, value, onChange }: { label: string; value: number; onChange(value: number): void }) {
  return (
    <fieldset className={styles.stars} aria-label={label}>
      {[1, 2, 3, 4, 5].map((stars) => (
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
