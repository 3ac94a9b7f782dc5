import { Bookmark, BookmarkCheck, CheckCheck, RotateCcw, ScanSearch, Sparkles } from 'lucide-react';
import { VisuallyHidden } from 'react-aria-components';
import { commands } from '../../../shared/commands.ts';
import type { Search } from '../../../shared/contract/searches.ts';
import { CommandButton } from '../../commands/CommandButton.tsx';
import { runCommand, useCommands } from '../../commands/registry.ts';
import type { SearchView } from '../../navigation/navigation.ts';
import { useSelection } from '../../navigation/selection.ts';
import { SelectionActions } from '../../organise/SelectionActions.tsx';
import { canBecomeTag } from '../../suggestions/teaching.tsx';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Segmented } from '../../ui/controls.tsx';
import { countOf, formatNumber } from '../../ui/format.ts';
import { MenuButton } from '../../ui/Menu.tsx';
import { ViewHeader } from '../../ui/ViewHeader.tsx';
import { usePicture } from '../picture/usePicture.ts';
import { switchKind } from '../query/actions.ts';
import { allExamples, isFace, isHandMade, type PictureSearchKind, soleSource } from '../query/groups.ts';
import { saveAsNew, savedMenu, updateSaved, useSaved } from '../query/saving.ts';
import { type Answer, isRunnable } from './answers.ts';
import { resetDivider } from './movedDividers.ts';
import styles from './Results.module.css';
import type { PagedResults } from './useResults.ts';

const kinds: { value: PictureSearchKind; label: string }[] = [
  { value: 'examples', label: 'Similar' },
  { value: 'layout', label: 'Layout' },
  { value: 'pattern', label: 'Region' },
  { value: 'subimage', label: 'Find the original' },
];

/** A row of choices, or a menu where that has no room. */
function Kinds({ current, onChange }: { current: PictureSearchKind; onChange(kind: PictureSearchKind): void }) {
  const items = kinds.map(({ value, label }) => ({ label, checked: value === current, run: () => onChange(value) }));
  return (
    <>
      <Segmented label="Kind of search" options={kinds} value={current} onChange={onChange} />
      <MenuButton label="Kind of search" items={items}>
        <IconButton icon={ScanSearch} label="Kind of search" />
      </MenuButton>
    </>
  );
}

function titleOf(search: Search, name: string | undefined): string {
  if (isHandMade(search)) return search.kind === 'canvas' ? 'Canvas' : 'Colours';
  if (search.kind !== 'examples') {
    const start = { layout: 'Laid out like', pattern: 'A region of', subimage: 'The original of' }[search.kind];
    return `${start} ${name ?? 'a photo'}`;
  }
  const [first, ...others] = allExamples(search);
  if (first && 'phrase' in first && others.length === 0) return `“${first.phrase}”`;
  if (name) return isFace(first) ? `The person in ${name}` : `Similar to ${name}`;
  return first ? `Search by ${countOf(others.length + 1, 'example')}` : 'Search by example';
}

function summaryOf({ good, ids, hasMore }: Answer): string {
  if (good === ids.length && hasMore) return `Over ${formatNumber(good)} good matches`;
  return good > 0 ? countOf(good, 'good match', 'good matches') : 'No close matches';
}

export function ResultsHeader({ view, results }: { view: SearchView; results: PagedResults }) {
  const { answer, error } = results;
  const source = soleSource(view.search);
  const { saved, isChanged } = useSaved(view);
  const title = titleOf(view.search, usePicture(source)?.name);
  const canSelect = !error && (answer?.good ?? 0) > 0;
  const canSave = isRunnable(view);
  const save = () => (saved ? updateSaved(saved, view) : saveAsNew(view, title));
  useCommands({ saveSearch: { when: () => canSave, run: save } }, 'view');

  const selected = useSelection(({ ids }) => ids.size);
  const examples = useSelection(({ ids, list }) => list?.beside.intersection(ids).size ?? 0);
  const withExamples = examples > 0 ? `, including ${countOf(examples, 'example')}` : '';
  const summary = answer && !error && summaryOf(answer);
  const note = [
    selected > 0 && `${formatNumber(selected)} selected${withExamples}`,
    summary,
    isChanged && 'Unsaved changes',
  ];
  return (
    <div className={styles.header} data-several={selected > 1 || undefined}>
      <ViewHeader title={saved?.name ?? title} note={note.filter(Boolean).join(' · ')}>
        <div className={styles.selection}>
          <SelectionActions />
        </div>
        {source && !isHandMade(view.search) && (
          <div className={styles.kinds}>
            <Kinds
              current={view.search.kind}
              onChange={(kind) => kind !== view.search.kind && switchKind(source, kind)}
            />
          </div>
        )}
        {answer?.isDividerMoved && (
          <IconButton icon={RotateCcw} label="Reset the divider" onPress={() => resetDivider(answer)} />
        )}
        <Button
          variant="quiet"
          icon={CheckCheck}
          aria-label="Select good matches"
          isDisabled={!canSelect}
          preventFocusOnPress
          onPress={() => runCommand('selectGood')}
        >
          <span className={styles.wide}>Select good</span>
        </Button>
        <CommandButton command="saveAsTag" icon={Sparkles} isDisabled={!canSave || !canBecomeTag(view.search)} />
        {saved ? (
          <MenuButton
            label="Saved search"
            items={[
              { label: 'Save changes', key: commands.saveSearch.key, enabled: isChanged && canSave, run: save },
              { label: 'Save as a new search…', enabled: canSave, run: () => saveAsNew(view, saved.name) },
              'separator',
              ...savedMenu(saved),
            ]}
          >
            <IconButton icon={isChanged ? Bookmark : BookmarkCheck} label="Saved search" />
          </MenuButton>
        ) : (
          <IconButton
            icon={Bookmark}
            label="Save search"
            shortcut={commands.saveSearch.key}
            isDisabled={!canSave}
            onPress={save}
          />
        )}
      </ViewHeader>
      <VisuallyHidden role="status">{summary && `Results: ${summary}`}</VisuallyHidden>
    </div>
  );
}
