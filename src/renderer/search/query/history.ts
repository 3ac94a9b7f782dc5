// Undo of a query. Each search remembers the one before it, so Back and Forward bring their own history along.
import type { Search } from '../../../shared/contract/searches.ts';
import { editDepth } from '../../engine/edits.ts';
import { currentView, type SearchView } from '../../navigation/navigation.ts';
import { usePreferences } from '../../navigation/preferences.ts';
import { toast } from '../../ui/toast.tsx';
import { keyOf } from './groups.ts';
import { groupView, store } from './state.ts';

export interface StepName {
  /** For people: "Added 3 photos to More like". */
  label: string;
  /** Consecutive changes with the same gesture, such as those of one drag, are undone together. */
  gesture?: unknown;
}

interface Step extends StepName {
  before: SearchView;
  after: SearchView;
  at: number;
  /** How many edits to photos lay before it. Undo takes back whichever came last, an edit or a step. */
  edits: number;
}

const stepTo = new WeakMap<Search, Step>();
const undoneFrom = new WeakMap<Search, Step>();

export function recordStep(before: SearchView, after: SearchView, name: StepName): void {
  const last = stepTo.get(before.search);
  const edits = editDepth();
  const continues = name.gesture !== undefined && last?.gesture === name.gesture && last.edits === edits;
  stepTo.set(after.search, { ...name, before: continues ? last.before : before, after, edits, at: performance.now() });
}

/** Changes a search in place, as a step that undo takes back. */
export function changeSearch(view: SearchView, search: Search, name: StepName): void {
  if (keyOf(search) === keyOf(view.search)) return;
  const after = { ...view, search };
  recordStep(view, after, name);
  store(after);
}

export function changeQuery<Kind extends Search>(
  view: SearchView & { search: Kind },
  change: Partial<Kind['query']>,
  name: StepName,
): void {
  changeSearch(view, { ...view.search, query: { ...view.search.query, ...change } } as Search, name);
}

/** The steps of the searches that the user can see, oldest first. */
function visibleSteps(steps: WeakMap<Search, Step>) {
  const views = [currentView(), usePreferences.getState().panel === 'search' ? groupView() : undefined];
  return views
    .flatMap((view) => {
      if (view?.kind !== 'search') return [];
      const step = steps.get(view.search);
      return step ? [{ view, step }] : [];
    })
    .sort((a, b) => a.step.at - b.step.at);
}

const nextUndo = () => visibleSteps(stepTo).findLast(({ step }) => step.edits >= editDepth());
const nextRedo = () => visibleSteps(undoneFrom).find(({ step }) => step.edits <= editDepth());

/** A step from one saved search to another changes the filter too. Any other leaves the user's filter alone. */
function restore(now: SearchView, { before, after }: Step, to: SearchView): void {
  store(before.savedId === after.savedId ? { ...now, search: to.search } : to);
}

export const undoStep = {
  when: () => nextUndo() !== undefined,
  run() {
    const { view, step } = nextUndo() ?? {};
    if (!view || !step) return;
    undoneFrom.set(step.before.search, step);
    restore(view, step, step.before);
    toast(`Undone: ${step.label}`, { action: { label: 'Redo', run: redoStep.run } });
  },
};

export const redoStep = {
  when: () => nextRedo() !== undefined,
  run() {
    const { view, step } = nextRedo() ?? {};
    if (!view || !step) return;
    step.edits = editDepth();
    restore(view, step, step.after);
    toast(step.label, { action: { label: 'Undo', run: undoStep.run } });
  },
};
