import { useState } from 'react';
import { type Command, type CommandId, type CommandMenu, commands } from '../../shared/commands.ts';
import { compareKeys } from '../culling/keys.ts';
import { reviewKeys } from '../duplicates/keys.ts';
import { desktop } from '../engine/client.ts';
import { peopleKeys } from '../people/keys.ts';
import { pileKeys } from '../piles/keys.ts';
import { reviewPageKeys } from '../review/keys.ts';
import { BOX_KEY } from '../suggestions/questions.ts';
import { TextField } from '../ui/controls.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { videoKeyLines } from '../video/keys.ts';
import { keyLabel } from './keys.ts';
import { ratingCommands } from './photoMenu.ts';
import styles from './ShortcutSheet.module.css';

type Line = [label: string, keys: string];

const unlisted: CommandId[] = [
  ...ratingCommands,
  ...(desktop ? [] : (['showInFolder', 'openWithDefaultApp'] as const)),
];

const linesOf = (...menus: CommandMenu[]): Line[] =>
  Object.entries<Command>(commands).flatMap(([id, { label, menu, key }]): Line[] =>
    key && menus.includes(menu) && !unlisted.includes(id as CommandId) ? [[label.replace('…', ''), key]] : [],
  );

const groups: Record<string, Line[]> = {
  Select: [
    ['Move', 'Left Right Up Down'],
    ['Extend the selection', 'Shift+Right'],
    ['Add or take out one photo', 'CmdOrCtrl+Click'],
    ['Select nothing', 'Escape'],
    ['Menu for the selection', 'Shift+F10'],
    ...(desktop ? [['Drag files to another app', 'Alt+Drag'] as Line] : []),
  ],
  Photo: [...linesOf('Photo'), ['Rate', '0 1 2 3 4 5']],
  Search: [...linesOf('Search'), ['Choose a completion', 'Up Down'], ['Remove the last chip', 'Backspace']],
  Region: [
    ['Select a quadrant, or not', 'Space'],
    ['Weight it more, less', '= -'],
    ['Draw a rectangle', 'Enter'],
    ['Resize it', 'Shift+Right'],
    ['Start again', 'Delete'],
  ],
  Cull: linesOf('Cull'),
  Compare: compareKeys,
  Viewer: [
    ['Previous, next', 'Left Right'],
    ['Pan while zoomed in', 'Shift+Right'],
    ['Close', 'Escape Space'],
  ],
  People: peopleKeys,
  'To sort': pileKeys,
  Video: videoKeyLines,
  Suggestions: [...reviewPageKeys, ['Draw a box round the thing', BOX_KEY]],
  Duplicates: reviewKeys,
  Sidebar: [
    ['Previous, next row', 'Up Down'],
    ['Fold, unfold', 'Left Right'],
    ['Go to its photos', 'Enter'],
    ['Show them, and stay here', 'Space'],
  ],
  View: linesOf('View'),
  Library: linesOf('File', 'Edit'),
};

/** The groups, with only the lines that have the text in their label or their group's title. */
function groupsWith(text: string) {
  const wanted = text.trim().toLowerCase();
  return Object.entries(groups)
    .map(([title, lines]) => ({
      title,
      lines: lines.filter(([label]) => `${title} ${label}`.toLowerCase().includes(wanted)),
    }))
    .filter(({ lines }) => lines.length > 0);
}

export function ShortcutSheet({ onClose }: { onClose(): void }) {
  const [text, setText] = useState('');
  const shown = groupsWith(text);
  return (
    <Dialog title="Keyboard shortcuts" size="large" onClose={onClose}>
      <div className={styles.find}>
        <TextField
          label="Find a shortcut"
          placeholder="Such as “zoom” or “album”"
          autoFocus
          value={text}
          onChange={setText}
        />
      </div>
      {shown.length === 0 && <p role="status">No shortcut has “{text.trim()}” in its name.</p>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className={styles.sheet} tabIndex={0}>
        {shown.map(({ title, lines }) => (
          <section key={title}>
            <h3>{title}</h3>
            <dl>
              {lines.map(([label, keys]) => (
                <div key={label}>
                  <dt>{label}</dt>
                  <dd>
                    {keys.split(' ').map((key) => (
                      <kbd key={key}>{keyLabel(key)}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
