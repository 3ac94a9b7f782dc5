const isMac = navigator.platform.startsWith('Mac');

type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>;

export const holdsCommandKey = (event: Pick<KeyPress, 'ctrlKey' | 'metaKey'>): boolean =>
  isMac ? event.metaKey : event.ctrlKey;

/** Keys that do the same as a command's own. */
const aliases: Record<string, string> = {
  '+': '=',
  '/': 'CmdOrCtrl+F',
  'CmdOrCtrl+Y': 'CmdOrCtrl+Shift+Z',
  'CmdOrCtrl+Backspace': 'Delete',
};

function keyName({ key, code }: KeyPress): string {
  if (key === ' ') return 'Space';
  if (key.length > 1) return key.replace('Arrow', '');
  // On a layout without Latin letters, a key counts by its position.
  return key > '~' ? code.replace(/^(Key|Digit)/, '') : key.toUpperCase();
}

/** A key press in accelerator notation. */
export function acceleratorOf(event: KeyPress): string {
  const name = keyName(event);
  // Some layouts need Shift for a digit or a sign, where it is then no modifier.
  const shift = event.shiftKey && /^[A-Z]/.test(name);
  // A German or French Mac needs Option for a bracket.
  const alt = event.altKey && !(isMac && /^[[\]]$/.test(event.key));
  const other = isMac ? event.ctrlKey : event.metaKey;
  const parts = [other && 'Super', holdsCommandKey(event) && 'CmdOrCtrl', alt && 'Alt', shift && 'Shift', name];
  const accelerator = parts.filter(Boolean).join('+');
  return aliases[accelerator] ?? accelerator;
}

const signs: Record<string, string> = {
  Left: '←',
  Right: '→',
  Up: '↑',
  Down: '↓',
  '=': '+',
  '-': '−',
  Escape: 'Esc',
  ...(isMac ? { CmdOrCtrl: '⌘', Alt: '⌥', Shift: '⇧', Backspace: '⌫', Delete: '⌘⌫' } : { CmdOrCtrl: 'Ctrl' }),
};

/** An accelerator as this system writes it. */
export function keyLabel(accelerator: string): string {
  return accelerator
    .split('+')
    .map((part) => signs[part] ?? part)
    .join(isMac ? '' : '+');
}
