import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ChevronDown, HardDrive } from 'lucide-react';
import { useMemo, useRef, useState } from 'react';
import type { IngestChoices, Survey } from '../../shared/contract/ingest.ts';
import { exceededTagLimit, tidyTagPath } from '../../shared/tagPaths.ts';
import { flatten } from '../../shared/trees.ts';
import { callOptions, queryClient, useCall } from '../engine/queries.ts';
import { runTask } from '../files/tasks.tsx';
import { useFirstRun } from '../folders/actions.tsx';
import { splitNames, tagChoice } from '../organise/completion.ts';
import { installModel } from '../settings/models.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { formatBytes } from '../ui/format.ts';
import { MenuButton } from '../ui/Menu.tsx';
import { toastError } from '../ui/toast.tsx';
import { ChoiceFields } from './ChoiceFields.tsx';
import { countShots } from './countShots.ts';
import styles from './Import.module.css';
import { SourcePane } from './SourcePane.tsx';
import { chooseSource } from './startImport.tsx';
import { useSurvey } from './useSurvey.ts';

interface Props {
  source: string;
  cards: string[];
  choices: IngestChoices;
  close(): void;
}

/** So that the rest of an import that broke off is tagged as its first part was. */
let unfinished: { source: string; tagText: string } | undefined;

/** What the user threw away, or has on another drive, starts unticked. */
function useTicks(survey: Survey | undefined) {
  const [changed, setChanged] = useState<{ survey?: Survey; keys: Set<string> }>();
  const usual = useMemo(() => new Set(survey?.shots.filter(({ history }) => !history).map(({ key }) => key)), [survey]);
  return [
    changed && changed.survey === survey ? changed.keys : usual,
    (keys: Set<string>) => setChanged({ survey, keys }),
  ] as const;
}

function useTags(text: string) {
  const known = flatten(useCall('tags.list', {}).data ?? []).map(tagChoice);
  const tags = splitNames(text, known).filter(tidyTagPath);
  return { tags, tagProblem: tags.map(exceededTagLimit).find(Boolean) };
}

export function ImportDialog({ cards, close, ...first }: Props) {
  const [source, setSource] = useState(first.source);
  const [choices, setChoices] = useState(first.choices);
  const [tagText, setTagText] = useState(unfinished?.source === source ? unfinished.tagText : '');
  const { tags, tagProblem } = useTags(tagText);
  const looking = useSurvey(source);
  const [ticked, setTicked] = useTicks(looking.survey);
  const hasStarted = useRef(false);

  const request = { source, ...choices, only: [...ticked] };
  const previewOptions = { ...callOptions('ingest.preview', request), gcTime: 0 };
  const preview = useQuery({ ...previewOptions, placeholderData: keepPreviousData }).data;
  const chosen = looking.survey?.shots.filter(({ key }) => ticked.has(key)) ?? [];
  const bytes = chosen.reduce((sum, shot) => sum + shot.bytes, 0);
  const isAllowed = ({ problems } = preview ?? { problems: {} }) =>
    ticked.size > 0 && !tagProblem && !Object.values(problems).some(Boolean);

  async function start() {
    // Enter may come before the preview of what was just typed.
    if (!isAllowed(await queryClient.fetchQuery(previewOptions)) || hasStarted.current) return;
    hasStarted.current = true;
    for (const model of useFirstRun.getState().agreed) installModel(model);
    close();
    const answer = await runTask('ingest.run', { ...request, tags });
    unfinished = !answer || answer.cancelled || answer.interruption ? { source, tagText } : undefined;
  }

  const sources = [
    ...cards.map((card) => ({ label: card, checked: card === source, run: () => setSource(card) })),
    { label: 'Choose a folder…', run: async () => setSource((await chooseSource()) ?? source) },
  ];
  const isTooLarge = bytes > (preview?.freeBytes ?? Infinity);

  return (
    <Dialog
      title="Import photos"
      size="large"
      onClose={() => close()}
      onSubmit={() => start().catch(toastError)}
      actions={
        <>
          <p className={styles.total} data-warning={isTooLarge || undefined} role="status">
            {isTooLarge
              ? `${formatBytes(bytes)} will not fit. The import stops when the drive is full.`
              : `${bytes > 0 ? `${formatBytes(bytes)}. ` : ''}Each copy is verified, and the source is never changed.`}
          </p>
          <Button onPress={() => close()}>Cancel</Button>
          {/* Never disabled, which would take the focus from it, and keep Enter from a field that has just been put right. */}
          <Button
            variant="primary"
            type="submit"
            className={isAllowed() ? undefined : styles.unavailable}
            aria-disabled={!isAllowed()}
            autoFocus
          >
            {ticked.size > 0 ? `Import ${countShots(chosen)}` : 'Import'}
          </Button>
        </>
      }
    >
      <div className={styles.columns}>
        <section className={styles.source} aria-label="Source">
          <MenuButton label="Import from" items={sources}>
            <Button icon={HardDrive} className={styles.from} aria-label={`Import from: ${source}`}>
              <span>{source}</span>
              <ChevronDown size={14} />
            </Button>
          </MenuButton>
          <SourcePane {...looking} ticked={ticked} onChange={setTicked} />
        </section>
        <ChoiceFields
          choices={choices}
          preview={preview}
          onChange={(change) => setChoices((now) => ({ ...now, ...change }))}
          tags={tagText}
          tagProblem={tagProblem}
          onTagsChange={setTagText}
        />
      </div>
    </Dialog>
  );
}
