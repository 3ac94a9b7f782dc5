// Asks one question about many things, a page at a time. It knows the things only by their ids.
import { Check, Minus, X } from 'lucide-react';
import { type CSSProperties, type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { acceleratorOf, keyLabel } from '../commands/keys.ts';
import { borrowKeys } from '../commands/listen.ts';
import { useSelection } from '../navigation/selection.ts';
import { Button } from '../ui/Button.tsx';
import { formatNumber } from '../ui/format.ts';
import { useSingleClick } from '../ui/useSingleClick.ts';
import { useSize } from '../ui/useSize.ts';
import { closeViewer, useViewer } from '../viewer/state.ts';
import { KEYS } from './keys.ts';
import { destination, layOutPage } from './pageLayout.ts';
import styles from './ReviewPage.module.css';

const verdicts = ['yes', 'no', 'skip'] as const;
type Verdict = (typeof verdicts)[number];
export type PageAnswer = Record<Verdict, number[]>;

interface Props {
  label: string;
  /** They come first, unticked. Those that do not fit wait for a later page. */
  doubtful: readonly number[];
  /** They start ticked. */
  sure: readonly number[];
  /** Over the doubtful ones: "Are these Anna?" */
  question: string;
  /** Fills a positioned box. Its text, or its picture's `alt`, names the item. */
  renderTile(id: number): ReactNode;
  /** The verb on the button, as in "Tag 12". */
  action: string;
  /** What is unticked counts as a no. It resolves once the props hold the next page. */
  onAnswer(answer: PageAnswer): Promise<unknown>;
  onOpen(id: number, page: number[]): void;
  /** The photo that shows an item, where items are not photos. */
  photoOf?(id: number): number;
  /** More keys, for the item with the focus. */
  keys?: Record<string, (id: number) => unknown>;
}

const marks = { yes: Check, no: X, skip: Minus };
const hints = { Yes: KEYS.yes, No: KEYS.no, Skip: KEYS.skip, Larger: KEYS.open };

interface Ticks {
  given: ReadonlyMap<number, Verdict>;
  give(ids: number[], verdict: Verdict): void;
}

function Page(props: Props & Ticks) {
  const { label, question, renderTile, action, onAnswer, onOpen, photoOf = (id) => id, keys, given, give } = props;
  const list = useRef<HTMLDivElement>(null);
  const domId = useId();
  const layout = layOutPage(props, useSize(list));
  const page = layout.rows.flat();
  const [cursor, setCursor] = useState<number>();
  const [isSending, setSending] = useState(false);
  const singleClick = useSingleClick();

  const focused = cursor !== undefined && page.includes(cursor) ? cursor : page[0];
  const verdictOf = (id: number) => given.get(id) ?? (layout.sure.includes(id) ? 'yes' : 'no');
  const answer = { yes: [], no: [], skip: [], ...Object.groupBy(page, verdictOf) };
  const toggle = (id: number) => give([id], verdictOf(id) === 'yes' ? 'no' : 'yes');
  const answerKeys = (answerOne: (verdict: Verdict) => void) =>
    Object.fromEntries(verdicts.map((verdict) => [KEYS[verdict], () => answerOne(verdict)]));
  function giveAndGoOn(id: number, verdict: Verdict) {
    give([id], verdict);
    setCursor(destination(layout, id, 'Right'));
  }
  function answerViewed(verdict: Verdict) {
    const viewed = [focused, ...page].find((id) => photoOf(id) === useSelection.getState().focus);
    if (viewed !== undefined) giveAndGoOn(viewed, verdict);
    closeViewer();
  }

  const isViewing = useViewer(({ ids }) => ids !== null);
  useEffect(() => {
    if (!isViewing) list.current?.focus();
  }, [isViewing]);
  // In the viewer these keys would start searches, and the page's ticks would be lost.
  useEffect(() => (isViewing ? borrowKeys(answerKeys(answerViewed)) : undefined));

  async function send(sent: PageAnswer) {
    if (isSending) return;
    setSending(true);
    await onAnswer(sent).finally(() => setSending(false));
    setCursor(undefined);
    list.current?.focus();
  }
  const skipPage = () => send({ yes: [], no: [], skip: page });

  function onKeyDown(event: KeyboardEvent) {
    const key = acceleratorOf(event);
    const moved = destination(layout, focused, key);
    const actions: Record<string, ((id: number) => unknown) | undefined> = {
      ...keys,
      ...answerKeys((verdict) => giveAndGoOn(focused, verdict)),
      [KEYS.toggle]: toggle,
      [KEYS.toggleAll]: () => give(page, answer.yes.length < page.length ? 'yes' : 'no'),
      [KEYS.open]: (id) => onOpen(id, page),
      [KEYS.send]: () => send(answer),
      [KEYS.skipPage]: skipPage,
    };
    if (moved === undefined && !actions[key]) return;
    event.preventDefault();
    if (moved !== undefined) setCursor(moved);
    else if (!event.repeat && !isSending) actions[key]?.(focused);
  }

  function tile(id: number) {
    const verdict = verdictOf(id);
    const Mark = verdict === 'yes' || given.has(id) ? marks[verdict] : undefined;
    return (
      // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the list has the focus and the keys
      <div
        key={id}
        id={`${domId}${id}`}
        role="option"
        aria-selected={verdict === 'yes'}
        aria-description={verdict === 'skip' ? 'Skipped' : undefined}
        className={styles.tile}
        data-verdict={Mark && verdict}
        data-focused={id === focused || undefined}
        onClick={() => {
          setCursor(id);
          toggle(id);
        }}
        onDoubleClick={() => onOpen(id, page)}
      >
        {renderTile(id)}
        <span className={styles.mark}>{Mark && <Mark size={14} />}</span>
      </div>
    );
  }

  const section = (ids: number[], title: string, note: string) =>
    ids.length > 0 && (
      // biome-ignore lint/a11y/useSemanticElements: a listbox holds groups, and no fieldset
      <div role="group" aria-label={title} className={styles.section}>
        <p aria-hidden>
          <strong>{title}</strong> {note}
        </p>
        <div>{ids.map(tile)}</div>
      </div>
    );
  const outcome = [
    answer.no.length > 0 && `${formatNumber(answer.no.length)} to turn down`,
    answer.skip.length > 0 && `${formatNumber(answer.skip.length)} to skip`,
  ];
  return (
    <>
      <div className={styles.page}>
        <div
          ref={list}
          role="listbox"
          tabIndex={0}
          aria-label={label}
          aria-multiselectable
          aria-busy={isSending}
          aria-activedescendant={`${domId}${focused}`}
          style={{ '--columns': layout.columns, '--row': `${layout.rowHeight}px` } as CSSProperties}
          onKeyDown={onKeyDown}
        >
          {section(layout.doubtful, question, 'Tick the right ones. The rest are turned down.')}
          {section(layout.sure, 'Sure of these', 'Untick any that is wrong.')}
        </div>
      </div>
      <div className={styles.bar}>
        <p className={styles.hints}>
          {Object.entries(hints).map(([name, key]) => (
            <span key={key}>
              <kbd>{keyLabel(key)}</kbd> {name}
            </span>
          ))}
        </p>
        <span role="status">{outcome.filter(Boolean).join(', ')}</span>
        <Button
          variant="quiet"
          isDisabled={answer.yes.length === page.length}
          onPress={() => {
            give(page, 'yes');
            list.current?.focus();
          }}
        >
          Tick all
        </Button>
        <Button isPending={isSending} onPress={singleClick(skipPage)}>
          Skip page
        </Button>
        <Button variant="primary" isPending={isSending} onPress={singleClick(() => send(answer))}>
          {answer.yes.length > 0 ? `${action} ${formatNumber(answer.yes.length)}` : 'None of these'}
          <kbd aria-hidden>{keyLabel(KEYS.send)}</kbd>
        </Button>
      </div>
    </>
  );
}

/**
 * Shows nothing while there is nothing to ask. Keep it mounted even then: it remembers the ticks, so that undo brings a
 * page back as it was answered.
 */
export function ReviewPage(props: Props) {
  const [given, setGiven] = useState<Ticks['given']>(new Map());
  const give: Ticks['give'] = (ids, verdict) =>
    setGiven((before) => new Map([...before, ...ids.map((id) => [id, verdict] as const)]));
  return props.doubtful.length + props.sure.length > 0 && <Page {...props} given={given} give={give} />;
}
