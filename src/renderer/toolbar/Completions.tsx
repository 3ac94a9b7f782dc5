import { useQuery } from '@tanstack/react-query';
import {
  Aperture,
  BookImage,
  CalendarDays,
  Camera,
  ListFilter,
  type LucideIcon,
  MapPin,
  Tag,
  TextSearch,
  User,
} from 'lucide-react';
import type { Filter } from '../../shared/contract/browse.ts';
import type { Completion, CompletionKind } from '../../shared/contract/finding.ts';
import { engine } from '../engine/client.ts';
import { countOf, formatNumber } from '../ui/format.ts';
import styles from './Toolbar.module.css';

const KINDS: Record<CompletionKind, [icon: LucideIcon, name: string]> = {
  person: [User, 'person'],
  place: [MapPin, 'place'],
  tag: [Tag, 'tag'],
  album: [BookImage, 'album'],
  date: [CalendarDays, 'date'],
  camera: [Camera, 'camera'],
  lens: [Aperture, 'lens'],
  filter: [ListFilter, 'filter'],
  words: [TextSearch, 'words'],
};

export const COMPLETIONS_ID = 'completions';
export const completionId = (index: number): string => `${COMPLETIONS_ID}-${index}`;

/** Those of the key before stay in view meanwhile, unless the chips have changed: each holds a whole filter. */
export function useCompletions({ text: _, ...chips }: Filter, text: string): Completion[] {
  const base = JSON.stringify(chips);
  const { data } = useQuery<Completion[]>({
    // It follows no topic: the next key asks again, and the list must not change under the pointer.
    queryKey: ['completions', base, text],
    queryFn: () => engine.call('filters.complete', { filter: { ...chips, text } }),
    enabled: text !== '',
    gcTime: 0,
    placeholderData: (previous, query) => (query?.queryKey[1] === base ? previous : undefined),
  });
  return (text && data) || [];
}

interface Props {
  completions: Completion[];
  active: number;
  onPick(completion: Completion): void;
}

/** The focus stays in the search box, whose keys move through the list. */
export function Completions({ completions, active, onPick }: Props) {
  return (
    <div
      id={COMPLETIONS_ID}
      role="listbox"
      aria-label="Completions"
      className={styles.completions}
      onMouseDown={(event) => event.preventDefault()}
    >
      {completions.map((completion, index) => {
        const { kind, label, note, photos } = completion;
        const [Icon, kindName] = KINDS[kind];
        return (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the search box has the keys
          <div
            key={JSON.stringify(completion.filter)}
            id={completionId(index)}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            aria-description={`${kindName}, ${countOf(photos, 'photo')}`}
            onClick={() => onPick(completion)}
          >
            <Icon size={14} />
            <span>
              {label} <small>{note}</small>
            </span>
            <small>{formatNumber(photos)}</small>
          </div>
        );
      })}
    </div>
  );
}
