import { type KeyboardEvent, useEffect, useRef, useState } from 'react';
import { Autocomplete, Input, ListBox, ListBoxItem, TextField } from 'react-aria-components';
import controls from '../ui/controls.module.css';
import { formatNumber } from '../ui/format.ts';
import layout from '../ui/layout.module.css';
import { complete, type Suggestion, sameName, spells, splitNames } from './completion.ts';
import styles from './organise.module.css';

interface Props {
  label: string;
  hint?: string;
  choices: Suggestion[];
  /** The note beside a typed name that is not among the choices. Without it, only they can be picked. */
  creates?: string;
  /** With this, even if null, the list waits for typing. Until then the field shows this name, and Enter picks it. */
  suggested?: string | null;
  /** Lets commas part several names. The list then completes the last. */
  isList?: boolean;
  /** `all` has the names before the last comma too. */
  onPick(name: string, all: string[]): unknown;
  /** Makes it the body of a dialog: it takes the focus, always shows its list, and calls this after a choice. */
  onDone?(): void;
  onFocusChange?(isFocused: boolean): void;
}

/** React Aria would pass these to the list. */
const CARET_KEYS = ['Home', 'End', 'ArrowLeft', 'ArrowRight'];

/**
 * A field that completes names. Enter takes what was typed unless the user moves to a suggestion.
 * Not a `ComboBox`, which picks on Tab and hides the rest of the dialog from screen readers while its list shows.
 */
export function NameField({ label, hint, choices, creates, suggested, isList, onPick, onDone, onFocusChange }: Props) {
  const list = useRef<HTMLDivElement>(null);
  const [text, setText] = useState('');
  const [isFocused, setFocused] = useState(false);

  useEffect(() => onFocusChange?.(isFocused), [isFocused, onFocusChange]);

  const earlier = isList ? splitNames(text, choices) : [text.trim()];
  const typed = earlier.pop() ?? '';
  const isInDialog = onDone !== undefined;
  const matches = (isFocused || isInDialog) && (typed || suggested === undefined) ? complete(choices, typed) : [];
  const options = matches.map(({ name, photos, likelihood }) => ({
    id: name,
    note: likelihood ? 'Likely' : formatNumber(photos),
  }));
  if (creates && typed && (isFocused || isInDialog) && !matches.some(({ name }) => sameName(name, typed))) {
    options.splice(matches[0] && spells(typed, matches[0].name) ? 1 : 0, 0, { id: typed, note: creates });
  }

  function inFull(name: string): string {
    const [closest] = complete(choices, name);
    return closest && spells(name, closest.name) ? closest.name : name;
  }
  /** "Smith, J" may be the start of "Smith, John". */
  const endingWith = (name: string) => [
    ...earlier.filter((other) => !spells(other, name.split(',')[0])).map(inFull),
    name,
  ];

  function pick(name: string, stay: boolean) {
    setText('');
    onPick(name, endingWith(name));
    if (!stay) onDone?.();
  }

  function onKeyDown(event: KeyboardEvent) {
    const { key, shiftKey, nativeEvent } = event;
    if (nativeEvent.isComposing) return;
    if (CARET_KEYS.includes(key)) return event.stopPropagation();
    const active = list.current?.querySelector<HTMLElement>('[data-focused]')?.dataset.key;
    const completion = !active || active === options[0]?.id ? matches[0]?.name : active;
    // React Aria picks when Enter is released, by which time a fast typist has changed the list.
    if (key === 'Enter' && active) pick(active, shiftKey);
    else if (key === 'Enter' && earlier.length > 0) pick(earlier[earlier.length - 1], shiftKey);
    else if (key === 'Enter' && suggested && !typed && !event.repeat) pick(suggested, shiftKey);
    else if (key === 'Tab' && !shiftKey && typed && completion && completion !== typed)
      setText(endingWith(completion).join(', '));
    else if (key === 'Escape' && !isInDialog) (event.target as HTMLElement).blur();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <div className={layout.stack} onKeyDownCapture={onKeyDown}>
      <Autocomplete inputValue={text} onInputChange={setText} disableAutoFocusFirst>
        <TextField aria-label={label} autoFocus={isInDialog}>
          <Input
            role="combobox"
            aria-expanded={options.length > 0}
            className={controls.input}
            placeholder={suggested ?? label}
            onFocus={() => setFocused(true)}
            // React Aria also sends a blur when its virtual focus moves into the list.
            onBlur={({ target }) => setFocused(document.activeElement === target)}
          />
        </TextField>
        {options.length > 0 && (
          <ListBox
            // Any change of the text makes the first option active again.
            key={`${text}\n${options[0].id}`}
            ref={list}
            aria-label="Suggestions"
            className={styles.options}
            items={options}
            autoFocus={typed ? 'first' : false}
            shouldFocusWrap={false}
          >
            {({ id, note }) => (
              <ListBoxItem textValue={id} onPress={({ shiftKey }) => pick(id, shiftKey)}>
                <span>{id}</span>
                <small>{note}</small>
              </ListBoxItem>
            )}
          </ListBox>
        )}
      </Autocomplete>
      {hint && <p>{hint}</p>}
    </div>
  );
}
