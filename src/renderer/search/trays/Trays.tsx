import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { commands } from '../../../shared/commands.ts';
import { useCommands } from '../../commands/registry.ts';
import { draggedPhotos, PHOTOS_DRAG_TYPE, useDrop } from '../../grid/drag.ts';
import type { SearchView } from '../../navigation/navigation.ts';
import { selectedIds, useSelection } from '../../navigation/selection.ts';
import { IconButton } from '../../ui/Button.tsx';
import { formatNumber } from '../../ui/format.ts';
import { MenuButton, type MenuItems } from '../../ui/Menu.tsx';
import { askPhrase } from '../models/askPhrase.tsx';
import { addToTray, moveExamples, showResults } from '../query/actions.ts';
import { type GroupName, groupNames, groupsOf, photoExample } from '../query/groups.ts';
import { addFiles, chooseFiles } from '../query/outside.ts';
import type { GroupView } from '../query/state.ts';
import { EXAMPLE_DRAG_TYPE } from './ExampleChip.tsx';
import { Examples } from './Examples.tsx';
import { groupInfo } from './groupInfo.ts';
import styles from './Trays.module.css';

function Heading({ group, count, children }: { group: GroupName; count: number; children?: ReactNode }) {
  const { label, icon: Icon } = groupInfo[group];
  return (
    <div className={styles.heading} data-group={group}>
      <Icon size={14} />
      <h3>{label}</h3>
      <span>{count > 0 && formatNumber(count)}</span>
      {children}
    </div>
  );
}

function receive(data: DataTransfer, group: GroupName): void {
  if (data.types.includes(EXAMPLE_DRAG_TYPE)) addToTray([JSON.parse(data.getData(EXAMPLE_DRAG_TYPE))], group);
  else if (data.types.includes(PHOTOS_DRAG_TYPE)) addToTray(draggedPhotos(data).map(photoExample), group);
  else addFiles([...data.files], group);
}

async function addPhrase(group: GroupName): Promise<void> {
  const phrase = await askPhrase({ title: `Add a description to ${groupInfo[group].label}`, action: 'Add' });
  if (!phrase) return;
  addToTray([{ phrase }], group);
  if (group === 'like') showResults();
}

function Tray({ view, group }: { view: GroupView; group: GroupName }) {
  const { label, hint, command } = groupInfo[group];
  const examples = groupsOf(view.search)[group];
  const hasSelection = useSelection(({ ids }) => ids.size > 0);
  const drop = useDrop([EXAMPLE_DRAG_TYPE, PHOTOS_DRAG_TYPE, 'Files'], (data) => receive(data, group));
  const { key } = commands[command];
  const menu: MenuItems = [
    {
      label: 'Add the selected photos',
      key,
      enabled: hasSelection,
      run: () => addToTray(selectedIds().map(photoExample), group),
    },
    { label: 'Add a picture file…', run: () => chooseFiles((files) => addFiles(files, group)) },
    { label: 'Add a description…', run: () => addPhrase(group) },
    'separator',
    examples.length > 0 && { label: 'Remove all', run: () => moveExamples(view, examples, null) },
  ];
  return (
    <section className={styles.tray} aria-label={label} data-tray={group} tabIndex={-1} {...drop}>
      <Heading group={group} count={examples.length}>
        <MenuButton label={`Add to ${label}`} items={menu}>
          <IconButton icon={Plus} label={`Add to ${label}`} small />
        </MenuButton>
      </Heading>
      {examples.length > 0 ? (
        <>
          <Examples view={view} group={group} />
          {group === 'neutral' && (
            <p className={styles.purpose}>
              Neither sought nor avoided. What they share with More like counts for less.
            </p>
          )}
        </>
      ) : (
        <p className={styles.empty}>
          {hint} <kbd>{key}</kbd>
        </p>
      )}
    </section>
  );
}

export function Trays({ view }: { view: GroupView }) {
  // One Delete too many, after the last example, must not reach the selected photos.
  const when = () => document.activeElement?.closest('[data-trays]') != null;
  useCommands({ trash: { when, run() {} }, removeFromAlbum: { when, run() {} } }, 'view');
  return (
    <div className={styles.trays} data-trays>
      {groupNames.map((group) => (
        <Tray key={group} view={view} group={group} />
      ))}
    </div>
  );
}

/** The judged results of a pattern search. */
export function Judgements({ view }: { view: SearchView }) {
  const groups = groupsOf(view.search);
  return (
    <div className={styles.judgements} data-trays>
      {groupNames
        .filter((group) => groups[group].length > 0)
        .map((group) => (
          <section key={group} className={styles.tray} aria-label={`Marked ${groupInfo[group].label}`}>
            <Heading group={group} count={groups[group].length} />
            <Examples view={view} group={group} />
          </section>
        ))}
    </div>
  );
}
