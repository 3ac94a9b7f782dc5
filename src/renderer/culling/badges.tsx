// What tiles, cards and the filmstrip show of flags, labels and stacks.
import { Ban, Flag, Layers2 } from 'lucide-react';
import type { MouseEvent } from 'react';
import type { Photo } from '../../shared/contract/browse.ts';
import { countOf } from '../ui/format.ts';
import styles from './Culling.module.css';
import type { ListedStack } from './fold.ts';
import { colourOf } from './labels.ts';
import { toggleStacks } from './stacking.ts';

const STACK_NAMES: Record<ListedStack['kind'], string> = { burst: 'Burst', bracket: 'Bracket', manual: 'Stack' };
export const suggestionOf = (kind: ListedStack['kind']) => (kind === 'bracket' ? 'Middle exposure' : 'Sharpest');

/** Another program's word has no colour, and shows as a ring. */
function LabelDot({ label }: { label: string }) {
  const colour = colourOf(label) ?? undefined;
  return <span role="img" aria-label={`${label} label`} title={label} className={styles.dot} data-colour={colour} />;
}

export function CullMarks({ photo: { picked, rating, label } }: { photo: Photo }) {
  return (
    <>
      {picked && <Flag role="img" aria-label="Picked" size={11} fill="currentColor" />}
      {rating < 0 && <Ban role="img" aria-label="Rejected" size={11} />}
      {label && <LabelDot label={label} />}
    </>
  );
}

const hidesOthers = (stack: ListedStack, id: number) => stack.cover === id && stack.folded.length > 0;

export function describeFrame(stack: ListedStack, id: number): string {
  const name = STACK_NAMES[stack.kind].toLowerCase();
  if (hidesOthers(stack, id)) return `cover of a ${name} of ${countOf(stack.ids.length, 'frame')}`;
  const suggestion = stack.suggested === id ? `, ${suggestionOf(stack.kind).toLowerCase()}` : '';
  return `frame ${stack.ids.indexOf(id) + 1} of ${stack.ids.length} in a ${name}${suggestion}`;
}

/** The pointer's way to open or fold a stack. The keyboard has a command, since an option holds no controls. */
export function StackBadge({ stack, id }: { stack: ListedStack; id: number }) {
  const { ids, isOpen, kind, suggested } = stack;
  const count = hidesOthers(stack, id) ? `${ids.length}` : `${ids.indexOf(id) + 1}/${ids.length}`;
  function toggle(event: MouseEvent) {
    if (event.detail < 2) toggleStacks([id]);
  }
  return (
    <span
      className={styles.stack}
      title={`${isOpen ? 'Fold' : 'Open'} the ${STACK_NAMES[kind].toLowerCase()}`}
      data-count={isOpen && suggested === id ? `${count} · ${suggestionOf(kind)}` : count}
      data-open={isOpen || undefined}
      aria-hidden
      onClick={toggle}
      onDoubleClick={(event) => event.stopPropagation()}
    >
      <Layers2 size={11} />
    </span>
  );
}
