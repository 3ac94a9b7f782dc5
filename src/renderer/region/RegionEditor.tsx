import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { FeatureSet, Region } from '../../shared/contract/query.ts';
import { boundsOf } from '../../shared/regions.ts';
import { useCommands } from '../commands/registry.ts';
import type { SearchView } from '../navigation/navigation.ts';
import { SubjectOffer, useModel } from '../search/models/ModelOffer.tsx';
import { PanelSection } from '../search/panel/PanelSection.tsx';
import type { PictureView } from '../search/picture/usePicture.ts';
import { addToTray } from '../search/query/actions.ts';
import { allExamples, type GroupName, groupNames, keyOf, type SearchOf } from '../search/query/groups.ts';
import { changeQuery } from '../search/query/history.ts';
import type { Answer } from '../search/results/answers.ts';
import { groupHandlers, groupInfo } from '../search/trays/groupInfo.ts';
import { Judgements } from '../search/trays/Trays.tsx';
import { Button } from '../ui/Button.tsx';
import { Segmented } from '../ui/controls.tsx';
import { isEmpty, isSearchable, quadrantsOf, quadrantsUnder, rectsOf, sharesOf, withSelected } from './editing.ts';
import { QuadrantWeights } from './QuadrantWeights.tsx';
import styles from './QueryPane.module.css';
import { QueryPicture } from './QueryPicture.tsx';
import { RegionPicker, type Tool } from './RegionPicker.tsx';

const tools: { value: Tool; label: string }[] = [
  { value: 1, label: '2×2' },
  { value: 2, label: '4×4' },
  { value: 3, label: '8×8' },
  { value: 'free', label: 'Rectangle' },
];
const positions = [
  { value: false, label: 'Same place' },
  { value: true, label: 'Anywhere' },
];
const likenesses: { value: FeatureSet | undefined; label: string }[] = [
  { value: 'classic', label: 'Same look' },
  { value: undefined, label: 'Same subject' },
];

const finestLevel = (region: Region) =>
  Math.max(1, ...Object.keys(quadrantsOf(region)).map((name) => name.length - 1)) as Tool;

/** Undo can bring back a region that the chosen tool cannot edit. */
function toolFor(region: Region, chosen: Tool): Tool {
  if ('rect' in region) return 'free';
  return chosen === 'free' && !isEmpty(region) ? finestLevel(region) : chosen;
}

interface Props {
  view: SearchView & { search: SearchOf<'pattern'> };
  picture: PictureView | undefined;
  answer: Answer | undefined;
  /** Further controls, at the end. */
  children: ReactNode;
}

/** The picker, and the controls of a pattern search. */
export function RegionEditor({ view, picture, answer, children }: Props) {
  const { source, region, anywhere = false, preset, features } = view.search.query;
  const picker = useRef<HTMLDivElement>(null);
  const [chosenTool, setChosenTool] = useState(() => finestLevel(region));
  const tool = toolFor(region, chosenTool);
  const knowsSubjects = useModel('subject')?.state === 'installed';
  const quadrants = quadrantsOf(region);
  const isJudged = allExamples(view.search).length > 0;
  const shares = { ...sharesOf(quadrants), ...(isJudged && answer?.quadrantWeights) };

  function setRegion(next: Region, gesture?: unknown) {
    // A judgement applies to the area that matched, and to no other.
    const isSameArea = keyOf(rectsOf(next)) === keyOf(rectsOf(region));
    const change = isSameArea ? { region: next } : { region: next, like: [], unlike: [], neutral: [] };
    changeQuery(view, change, { label: isSameArea ? 'Changed a weight' : 'Changed the selection', gesture });
  }

  function chooseTool(next: Tool) {
    setChosenTool(next);
    if (next === 'free' && !isEmpty(region)) setRegion({ rect: boundsOf(rectsOf(region)) });
    else if (next !== 'free' && 'rect' in region) {
      setRegion({ quadrants: withSelected({}, quadrantsUnder(region.rect, next), true) });
    }
  }

  function clear() {
    setChosenTool(tool);
    setRegion({ quadrants: {} });
  }

  const add = (group: GroupName) => isSearchable(region) && addToTray([{ source, region }], group);
  const when = () => picker.current?.contains(document.activeElement) ?? false;
  useCommands(
    { ...groupHandlers((group) => ({ when, run: () => add(group) })), trash: { when, run: clear } },
    'overlay',
  );

  const isShown = picture !== undefined;
  useEffect(() => {
    if (isShown) picker.current?.querySelector('button')?.focus();
  }, [isShown]);

  return (
    <>
      <div className={styles.tools}>
        <Segmented label="Selection tool" options={tools} value={tool} onChange={chooseTool} />
        <Button variant="quiet" isDisabled={isEmpty(region)} onPress={clear}>
          Clear
        </Button>
      </div>
      <div ref={picker} className={styles.contents}>
        <QueryPicture picture={picture}>
          <RegionPicker region={region} tool={tool} shares={shares} onChange={setRegion} />
        </QueryPicture>
      </div>
      <div className={styles.controls}>
        <div className={styles.choices}>
          <Segmented
            label="Where to look"
            options={positions}
            value={anywhere}
            onChange={(anywhere) => changeQuery(view, { anywhere }, { label: 'Changed where to look' })}
          />
          {knowsSubjects && !preset && (
            <Segmented
              label="What to match"
              options={likenesses}
              value={features === 'learned' ? undefined : features}
              onChange={(features) => changeQuery(view, { features }, { label: 'Moved between look and subject' })}
            />
          )}
        </div>
        {picture && Object.keys(quadrants).length > 1 && (
          <QuadrantWeights picture={picture} quadrants={quadrants} shares={shares} onChange={setRegion} />
        )}
        {isJudged && (
          <PanelSection title="Results that you marked">
            <Judgements view={view} />
          </PanelSection>
        )}
        <PanelSection title="Use this region as an example">
          <div className={styles.buttons}>
            {groupNames.map((group) => (
              <Button
                key={group}
                icon={groupInfo[group].icon}
                aria-label={`Add region to ${groupInfo[group].label}`}
                isDisabled={!isSearchable(region)}
                onPress={() => add(group)}
              >
                {groupInfo[group].label}
              </Button>
            ))}
          </div>
        </PanelSection>
        {children}
        {anywhere && !preset && <SubjectOffer />}
      </div>
    </>
  );
}
