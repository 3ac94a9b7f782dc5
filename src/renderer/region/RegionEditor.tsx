import { SquareDashed } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { FeatureSet, Rect, Region } from '../../shared/contract/query.ts';
import { boundsOf } from '../../shared/regions.ts';
import { useCommands } from '../commands/registry.ts';
import type { SearchView } from '../navigation/navigation.ts';
import { usePreferences } from '../navigation/preferences.ts';
import { SubjectOffer, useModel } from '../search/models/ModelOffer.tsx';
import { PanelSection } from '../search/panel/PanelSection.tsx';
import type { PictureView } from '../search/picture/usePicture.ts';
import { addToTray } from '../search/query/actions.ts';
import { allExamples, type GroupName, groupNames, keyOf, type SearchOf } from '../search/query/groups.ts';
import { changeQuery } from '../search/query/history.ts';
import type { Answer } from '../search/results/answers.ts';
import { groupHandlers, groupInfo } from '../search/trays/groupInfo.ts';
import { Judgements } from '../search/trays/Trays.tsx';
import { Button, IconButton } from '../ui/Button.tsx';
import { Segmented } from '../ui/controls.tsx';
import { isEmpty, isSearchable, quadrantsOf, rectsOf, sharesOf } from './editing.ts';
import { QuadrantWeights } from './QuadrantWeights.tsx';
import styles from './QueryPane.module.css';
import { QueryPicture } from './QueryPicture.tsx';
import { RegionPicker } from './RegionPicker.tsx';

const grids = [1, 2, 3].map((level) => ({ value: level, label: `${2 ** level}×${2 ** level}` }));
const CENTRE: Rect = [0.3, 0.3, 0.4, 0.4];
const positions = [
  { value: true, label: 'Anywhere' },
  { value: false, label: 'Same position' },
];
const likenesses: { value: FeatureSet | undefined; label: string }[] = [
  { value: 'classic', label: 'Same look' },
  { value: undefined, label: 'Same subject' },
];
const presentations = [
  { value: false, label: 'Photos' },
  { value: true, label: 'Crops' },
];

const finestLevel = (region: Region) => Math.max(1, ...Object.keys(quadrantsOf(region)).map((name) => name.length - 1));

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
  const rectangle = useRef<HTMLButtonElement>(null);
  const [level, setLevel] = useState(() => finestLevel(region));
  const isRectangle = 'rect' in region;
  const kept = useRef<{ rect?: Region; quadrants?: Region }>({});
  useEffect(() => {
    kept.current['rect' in region ? 'rect' : 'quadrants'] = region;
  }, [region]);
  const showsCrops = usePreferences(({ resultsAsCrops }) => resultsAsCrops);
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

  /** Each kind of selection is kept while the other is in use. */
  function toggleRectangle() {
    if (isRectangle) return setRegion(kept.current.quadrants ?? { quadrants: {} });
    const around = { rect: isEmpty(region) ? CENTRE : boundsOf(rectsOf(region)) };
    flushSync(() => setRegion(kept.current.rect ?? around));
    rectangle.current?.focus();
  }

  function clear() {
    kept.current = {};
    setRegion({ quadrants: {} });
    picker.current?.querySelector('button')?.focus();
  }

  const add = (group: GroupName) => isSearchable(region) && addToTray([{ source, region }], group);
  const when = () => picker.current?.contains(document.activeElement) ?? false;
  useCommands(
    { ...groupHandlers((group) => ({ when, run: () => add(group) })), trash: { when, run: clear } },
    'overlay',
  );

  const isShown = picture !== undefined;
  useEffect(() => {
    if (isShown) (rectangle.current ?? picker.current?.querySelector('button'))?.focus();
  }, [isShown]);

  return (
    <>
      <div className={styles.tools}>
        <Segmented label="Grid" options={grids} value={level} onChange={setLevel} />
        <IconButton icon={SquareDashed} label="Rectangle" isOn={isRectangle} onPress={toggleRectangle} />
        <Button variant="quiet" isDisabled={isEmpty(region)} onPress={clear}>
          Clear
        </Button>
      </div>
      <div ref={picker} className={styles.contents}>
        <QueryPicture picture={picture}>
          <RegionPicker region={region} level={level} rectangle={rectangle} shares={shares} onChange={setRegion} />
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
          <Segmented
            label="Show results as"
            options={presentations}
            value={showsCrops}
            onChange={(resultsAsCrops) => usePreferences.setState({ resultsAsCrops })}
          />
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
