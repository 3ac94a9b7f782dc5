import { type KeyboardEvent, useId, useState } from 'react';
import { parsePosition } from '../../shared/corrections.ts';
import { type Position, placeLabel } from '../../shared/places.ts';
import { callOptions, queryClient, useCall } from '../engine/queries.ts';
import controls from '../ui/controls.module.css';
import { toastError } from '../ui/toast.tsx';
import styles from './corrections.module.css';
import { describePosition } from './words.ts';

export interface Spot extends Position {
  name?: string;
}

const looksLikePosition = (text: string) => /^[-+]?\d[-+\d., ]*$/.test(text);

/** Finds a town by its name, or takes a typed position. With nothing typed, Enter goes to the dialog. */
export function TownField({ onPick }: { onPick(spot: Spot): void }) {
  const id = useId();
  const [text, setText] = useState('');
  const [active, setActive] = useState(0);
  const typed = text.trim();
  const position = looksLikePosition(typed) ? parsePosition(typed) : undefined;
  const isName = typed !== '' && !position;
  const towns = useCall('places.search', { text: typed }, { enabled: isName, keepPrevious: true });
  const spotsOf = (found: typeof towns.data = []): Spot[] =>
    found.map(({ lat, lon, ...place }) => ({ lat, lon, name: placeLabel(place) }));
  const spots: Spot[] = position?.value ? [position.value] : isName ? spotsOf(towns.data) : [];
  const hasNone = isName && towns.data?.length === 0;
  const problem =
    position?.error ?? (hasNone ? 'No town has that name. Try a larger one nearby, or the map.' : towns.error?.message);

  function pick(spot: Spot | undefined) {
    if (!spot) return;
    setText('');
    onPick(spot);
  }

  /** A fast typist's Enter comes before the towns of the whole word. */
  async function pickActive() {
    const current = isName
      ? spotsOf(await queryClient.fetchQuery(callOptions('places.search', { text: typed })))
      : spots;
    pick(current[active]);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (!typed || event.nativeEvent.isComposing) return;
    if (event.key === 'Enter') pickActive().catch(toastError);
    else if (event.key === 'ArrowDown') setActive(Math.max(0, Math.min(spots.length - 1, active + 1)));
    else if (event.key === 'ArrowUp') setActive(Math.max(0, active - 1));
    else if (event.key === 'Escape') setText('');
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <div className={styles.townField}>
      <input
        role="combobox"
        aria-label="Town or position"
        aria-autocomplete="list"
        aria-expanded={spots.length > 0}
        aria-controls={spots.length > 0 ? id : undefined}
        aria-activedescendant={spots[active] && `${id}-${active}`}
        className={controls.input}
        placeholder="A town, or a position such as 41.89, 12.49"
        // biome-ignore lint/a11y/noAutofocus: it is what the dialog is for
        autoFocus
        autoComplete="off"
        spellCheck={false}
        maxLength={200}
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
      />
      {spots.length > 0 && (
        <div id={id} role="listbox" aria-label="Towns">
          {spots.map((spot, index) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents: the field has the keys
            <div
              key={`${spot.name} ${describePosition(spot)}`}
              id={`${id}-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={index === active}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => pick(spot)}
            >
              {spot.name ?? describePosition(spot)}
            </div>
          ))}
        </div>
      )}
      {problem && <p role="status">{problem}</p>}
    </div>
  );
}
