import { type KeyboardEvent, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { commands } from '../../../shared/commands.ts';
import type { Example } from '../../../shared/contract/similar.ts';
import { useCommands } from '../../commands/registry.ts';
import type { SearchView } from '../../navigation/navigation.ts';
import { arrowSteps } from '../../region/gestures.ts';
import { formatNumber } from '../../ui/format.ts';
import type { MenuItems } from '../../ui/Menu.tsx';
import { openViewer } from '../../viewer/state.ts';
import { findSimilar, moveExamples, searchFrom } from '../query/actions.ts';
import { type GroupName, groupNames, groupsOf, keyOf, photoIdOf } from '../query/groups.ts';
import { ExampleChip } from './ExampleChip.tsx';
import { groupHandlers, groupInfo } from './groupInfo.ts';
import styles from './Trays.module.css';

const SHOWN_AT_FIRST = 8;
const SHOWN_AT_A_TIME = 60;

const chipsAround = (element: Element | null) => [
  ...(element?.closest('[data-trays]')?.querySelectorAll<HTMLElement>('[data-example]') ?? []),
];

/** The examples of one group. Of a long list the newest are shown, so that each addition can be seen. */
export function Examples({ view, group }: { view: SearchView; group: GroupName }) {
  const list = useRef<HTMLUListElement>(null);
  const [limit, setLimit] = useState(SHOWN_AT_FIRST);
  const examples = groupsOf(view.search)[group];
  const shown = examples.length > limit + 1 ? examples.slice(-limit) : examples;
  const hidden = examples.length - shown.length;

  /** The focus follows a moved example, and passes to the neighbour of a removed one. */
  function moveExample(example: Example, to: GroupName | null) {
    const trays = list.current?.closest('[data-trays]') ?? null;
    const tray = list.current?.parentElement;
    const isIt = (chip: HTMLElement) => chip.dataset.example === keyOf(example);
    const position = chipsAround(trays).findIndex(isIt);
    flushSync(() => moveExamples(view, [example], to));
    const chips = chipsAround(trays);
    (chips.find(isIt) ?? chips[position] ?? chips.at(-1) ?? tray)?.focus();
  }

  function menu(example: Example): MenuItems {
    const photoId = photoIdOf(example);
    return [
      ...groupNames.map((to) => {
        const { label, command } = groupInfo[to];
        return (
          to !== group && { label: `Move to ${label}`, key: commands[command].key, run: () => moveExample(example, to) }
        );
      }),
      'separator',
      photoId !== null && { label: commands.openPhoto.label, run: () => openViewer([photoId], photoId) },
      { label: 'Search by this alone', run: () => findSimilar([example]) },
      'source' in example && {
        label: commands.searchRegion.label,
        run: () => searchFrom(example.source, 'pattern', example.region),
      },
      'source' in example &&
        !example.region && { label: commands.findContaining.label, run: () => searchFrom(example.source, 'subimage') },
      'separator',
      { label: 'Remove', key: commands.trash.key, run: () => moveExample(example, null) },
    ];
  }

  const focused = () => {
    const chip = list.current?.querySelector<HTMLElement>('[data-example]:focus');
    return chip && shown.find((example) => keyOf(example) === chip.dataset.example);
  };
  const moveTo = (to: GroupName | null) => ({
    when: () => Boolean(focused()),
    run() {
      const example = focused();
      if (example) moveExample(example, to);
    },
  });
  useCommands({ ...groupHandlers(moveTo), trash: moveTo(null), removeFromAlbum: moveTo(null) }, 'overlay');

  function onKeyDown(event: KeyboardEvent) {
    const step = arrowSteps[event.key];
    if (!step) return;
    event.preventDefault();
    const chips = chipsAround(list.current);
    chips[chips.indexOf(event.target as HTMLElement) + step[0] + step[1]]?.focus();
  }

  return (
    <ul ref={list} className={styles.examples} onKeyDown={onKeyDown}>
      {hidden > 0 && (
        <li>
          <button
            type="button"
            className={styles.picture}
            aria-label={`Show ${formatNumber(hidden)} more`}
            onClick={() => setLimit(limit + SHOWN_AT_A_TIME)}
          >
            +{formatNumber(hidden)}
          </button>
        </li>
      )}
      {shown.map((example) => (
        <ExampleChip
          key={keyOf(example)}
          example={example}
          menu={() => menu(example)}
          onRemove={() => moveExamples(view, [example], null)}
        />
      ))}
    </ul>
  );
}
