import { Paintbrush, Palette } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SearchView } from '../navigation/navigation.ts';
import { isRunnable } from '../search/results/answers.ts';
import { EmptyState } from '../ui/EmptyState.tsx';
import styles from './Canvas.module.css';
import { CanvasEditor } from './CanvasEditor.tsx';
import { ColourEditor } from './ColourEditor.tsx';
import type { CanvasView, ColourView } from './views.ts';

const emptyCanvas = (
  <EmptyState icon={Paintbrush} title="Paint or compose what you remember">
    Paint a few colours where they lie in the photo, or add parts of photos: a dog on the left, the sea on the right.
    What you leave blank does not count.
  </EmptyState>
);

const noColours = (
  <EmptyState icon={Palette} title="Pick a colour">
    Choose up to five, or take them from a photo. Then set how much of the photo each one fills.
  </EmptyState>
);

/** A search by canvas or by colour: its editor, beside its results, which are the children. */
export function HandMade({ view, children }: { view: SearchView; children: ReactNode }) {
  const isCanvas = view.search.kind === 'canvas';
  return (
    <div className={styles.layout}>
      <div className={styles.split} data-kind={view.search.kind}>
        <section className={styles.pane} aria-label="What to look for">
          {isCanvas ? <CanvasEditor view={view as CanvasView} /> : <ColourEditor view={view as ColourView} />}
        </section>
        <div className={styles.results}>{isRunnable(view) ? children : isCanvas ? emptyCanvas : noColours}</div>
      </div>
    </div>
  );
}
