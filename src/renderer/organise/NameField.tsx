import { type KeyboardEvent, useEffect, useId, useState } from 'react';
import controls from '../ui/controls.module.css';
import { formatNumber } from '../ui/format.ts';
import { complete, type Suggestion, sameName, spells } from './completion.ts';
import styles from './organise.module.css';

interface Props {
  label: string;
  hint?: string;
  choices: Suggestion[];
  /** The note beside a typed name that is not among the choices. Without it, only they can be picked. */
  creates?: string;
  onPick(name: string): unknown;
  /** Makes it the body of a dialog: it takes the focus, always shows its list, and calls this after a choice. */
  onDone?(): void;
}

/** A field that completes names. Enter takes what was typed unless the user moves to a suggestion. */
export function NameField({ label, hint, choices, creates, onPick, onDone }: Props) {
  const id = useId();
  const [text, setText] = useState('');
  const [moved, setMoved] = useState<number>();
  const [focused, setFocused] = useState(false);

  const typed = text.trim();
  const shows = focused || onDone !== undefined;
  const matches = shows ? complete(choices, typed) : [];
  const options = matches.map(({ name, photos }) => ({ name, note: formatNumber(photos) }));
  if (creates && typed && !matches.some(({ name }) => sameName(name, typed))) {
    options.splice(matches[0] && spells(typed, matches[0].name) ? 1 : 0, 0, { name: typed, note: creates });
  }
  const active = moved ?? (typed ? 0 : -1);
  const open = shows && options.length > 0;
  useEffect(() => void document.getElementById(id + active)?.scrollIntoView({ block: 'nearest' }), [id, active]);

  function type(value: string) {
    setText(value);
    setMoved(undefined);
  }

  function pick(name: string, stay: boolean) {
    type('');
    onPick(name);
    if (!stay) onDone?.();
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
    const { key, shiftKey, nativeEvent } = event;
    const completion = moved === undefined ? matches[0]?.name : options[moved]?.name;
    if (nativeEvent.isComposing) return;
    if (key === 'ArrowDown') setMoved(Math.min(options.length - 1, active + 1));
    else if (key === 'ArrowUp') setMoved(Math.max(0, active - 1));
    else if (key === 'Enter' && options[active]) pick(options[active].name, shiftKey);
    else if (key === 'Tab' && !shiftKey && typed && completion && completion !== typed) type(completion);
    else if (key === 'Escape' && !onDone) event.currentTarget.blur();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <div className={styles.nameField}>
      <input
        role="combobox"
        className={controls.input}
        aria-label={label}
        aria-autocomplete="list"
        aria-expanded={open}
        aria-controls={open ? id : undefined}
        aria-activedescendant={open && options[active] ? id + active : undefined}
        placeholder={label}
        spellCheck={false}
        // biome-ignore lint/a11y/noAutofocus: it is the one field of its dialog
        autoFocus={onDone !== undefined}
        value={text}
        onChange={(event) => type(event.target.value)}
        onFocus={() => setFocused(true)}
        onBlur={() => setFocused(false)}
        onKeyDown={onKeyDown}
      />
      {open && (
        <div id={id} role="listbox" aria-label="Suggestions" className={styles.options}>
          {options.map(({ name, note }, position) => (
            <div
              key={name}
              id={id + position}
              role="option"
              tabIndex={-1}
              aria-selected={position === active}
              onMouseDown={(event) => {
                event.preventDefault();
                pick(name, event.shiftKey);
              }}
            >
              <span>{name}</span>
              <small>{note}</small>
            </div>
          ))}
        </div>
      )}
      {hint && <p>{hint}</p>}
    </div>
  );
}
