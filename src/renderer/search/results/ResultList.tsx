import { Info } from 'lucide-react';
import { type ReactNode, useCallback, useMemo, useRef, useState } from 'react';
import { type Command, commands } from '../../../shared/commands.ts';
import { anyPhotos, type Handlers } from '../../commands/registry.ts';
import { useCall } from '../../engine/queries.ts';
import { Grid } from '../../grid/Grid.tsx';
import type { Section } from '../../grid/Headings.tsx';
import { isGridShown } from '../../grid/useListCommands.ts';
import type { Viewport } from '../../grid/useViewport.ts';
import type { SearchView } from '../../navigation/navigation.ts';
import { usePreferences } from '../../navigation/preferences.ts';
import type { PhotoList } from '../../navigation/selection.ts';
import { IconButton } from '../../ui/Button.tsx';
import { Notice } from '../../ui/EmptyState.tsx';
import { MatchedFrames, shownSource } from '../../video/matchedFrames.tsx';
import { DescribedInstead } from '../DescribeOffer.tsx';
import { addToTray, moveExamples } from '../query/actions.ts';
import { hasDescription } from '../query/describing.ts';
import { examplePhotos, type GroupName, groupNames, photoExample } from '../query/groups.ts';
import { groupHandlers, groupInfo } from '../trays/groupInfo.ts';
import type { Answer } from './answers.ts';
import { DividerHandle } from './DividerHandle.tsx';
import { MatchOverlay } from './MatchOverlay.tsx';
import { moveDivider } from './movedDividers.ts';
import styles from './Results.module.css';
import { NoResults, NotAsked, SearchFailure, Searching, usePresetProgress } from './states.tsx';
import type { PagedResults } from './useResults.ts';

/** A grid takes aspect ratios in thousandths. */
const SQUARE = 1000;

interface Props {
  view: SearchView;
  /** What was searched for, where that is not the view's own search. */
  asked?: SearchView;
  results: PagedResults;
  secondary?: boolean;
}

function dividerOf({ good, ids }: Answer, control: ReactNode): Section[] {
  if (good >= ids.length) return [];
  const heading = good > 0 ? { title: 'Weaker matches' } : { title: 'No close matches', note: 'These come nearest' };
  return [{ start: good, divider: true, control, ...heading }];
}

/** Without those that have left the library. */
function useExamplePhotos({ search }: SearchView): number[] {
  const ids = useMemo(() => examplePhotos(search), [search]);
  const { data } = useCall('photos.get', { ids }, { enabled: ids.length > 0, topics: ['photos', 'folders'] });
  return useMemo(() => data?.map(({ id }) => id) ?? ids, [data, ids]);
}

/** After a change of the query the user stays at the same rank; when photos join the same query, with the same photo. */
function useIsReranked(answer: Answer): boolean {
  const [last, setLast] = useState({ answer, isReranked: false });
  if (last.answer !== answer) setLast({ answer, isReranked: last.answer.question !== answer.question });
  return last.isReranked;
}

function Matches({ view, answer, results, secondary }: Props & { answer: Answer }) {
  const { ids, matches, parts, pattern, firstBySubject = Infinity } = answer;
  const asCrop = usePreferences(({ resultsAsCrops }) => resultsAsCrops) && pattern !== undefined;
  const aspects = useMemo(() => (asCrop ? answer.aspects.map(() => SQUARE) : answer.aspects), [asCrop, answer.aspects]);
  const beside = useExamplePhotos(view);
  const viewportRef = useRef<Viewport>(null);
  const [draggedTo, setDraggedTo] = useState<number>();
  const sections = useMemo(
    () => dividerOf(answer, <DividerHandle answer={answer} viewport={viewportRef} onDrag={setDraggedTo} />),
    [answer],
  );
  const overlay = useCallback(
    (_: number, index: number) => (
      <>
        <MatchOverlay
          match={matches[index]}
          parts={parts}
          asCrop={asCrop}
          roughFor={index >= firstBySubject ? pattern : undefined}
        />
        {draggedTo !== undefined && index >= draggedTo && <div className={styles.veil} />}
      </>
    ),
    [matches, parts, asCrop, pattern, firstBySubject, draggedTo],
  );
  const isPattern = view.search.kind === 'pattern';

  /** A result of a pattern search is judged by the area that matched; any other goes to the trays whole. */
  function judge(photoIds: number[], group: GroupName) {
    if (!isPattern) return addToTray(photoIds.map(photoExample), group);
    const judged = new Set(photoIds);
    const judgements = matches.flatMap(({ id, rect }) =>
      judged.has(id) && rect ? [{ source: shownSource(id), region: { rect } }] : [],
    );
    moveExamples(view, judgements, group);
  }
  const listCommands = (list: PhotoList): Handlers => ({
    ...(isPattern && groupHandlers((group) => ({ when: anyPhotos, run: (photoIds) => judge(photoIds, group) }))),
    selectGood: {
      when: () => answer.good > 0 && isGridShown(),
      async run() {
        const good = await results.allGood();
        // The list may have gone meanwhile, or be behind the viewer.
        if (list.ids.length > 0 && isGridShown()) list.select([...good, ...list.beside]);
      },
    },
    moveDivider: {
      when: (photoIds) => photoIds.some(list.has),
      run(photoIds) {
        const chosen = new Set(photoIds);
        moveDivider(answer, ids.findLastIndex((id) => chosen.has(id)) + 1);
      },
    },
  });

  const actions = (id: number) =>
    groupNames.map((group) => {
      const { icon, command } = groupInfo[group];
      const { label, key }: Command = commands[command];
      return (
        <IconButton
          key={group}
          icon={icon}
          label={label}
          shortcut={key}
          small
          onPhoto
          excludeFromTabOrder
          preventFocusOnPress
          onPress={() => judge([id], group)}
        />
      );
    });

  return (
    <Grid
      label={secondary ? 'Compared results' : 'Results'}
      ranked={useIsReranked(answer)}
      commands={listCommands}
      onNearEnd={results.loadMore}
      {...{ ids, aspects, sections, overlay, actions, secondary, beside, viewportRef }}
    />
  );
}

/** The matches of a search, or the state that is shown instead. */
export function ResultList(props: Props) {
  const { view, asked = view, results } = props;
  const { answer, error, isWaiting, retry } = results;
  const preparing = usePresetProgress(asked.search);
  if (error) return <SearchFailure view={view} error={error} retry={retry} />;
  if (isWaiting && (!answer || preparing)) return <Searching preparing={preparing} />;
  if (!answer) return <NotAsked search={view.search} />;
  if (answer.ids.length === 0) {
    return (
      <DescribedInstead text={hasDescription(view) ? view.filter.text : undefined}>
        <NoResults view={view} notes={answer.notes} />
      </DescribedInstead>
    );
  }
  return (
    <div className={styles.list} aria-busy={isWaiting}>
      {answer.notes.map((note) => (
        <Notice key={note} icon={Info}>
          {note}
        </Notice>
      ))}
      <MatchedFrames matches={answer.matches}>
        <Matches {...props} answer={answer} />
      </MatchedFrames>
    </div>
  );
}
