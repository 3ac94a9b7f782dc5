// Pages of covers, each of which opens a list of photos.

import { Ellipsis, type LucideIcon } from 'lucide-react';
import {
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { usePhoto } from '../engine/photos.ts';
import { SharpThumbnail } from '../grid/Thumbnail.tsx';
import { mayTakeFocus } from '../navigation/focus.tsx';
import { useNavigation } from '../navigation/navigation.ts';
import { IconButton } from '../ui/Button.tsx';
import { showContextMenu, showMenuBelow } from '../ui/contextMenu.tsx';
import { classes } from '../ui/format.ts';
import type { MenuItems } from '../ui/Menu.tsx';
import styles from './Cards.module.css';

const cardsIn = (page: Element) => [...page.querySelectorAll<HTMLElement>('[data-card]')];

/** The card of the next row up or down that lies nearest to this one. */
function cardInNextRow(cards: HTMLElement[], from: HTMLElement, direction: 1 | -1): HTMLElement | undefined {
  const origin = from.getBoundingClientRect();
  return cards
    .map((card) => {
      const { top, left } = card.getBoundingClientRect();
      return { card, down: (top - origin.top) * direction, across: Math.abs(left - origin.left) };
    })
    .filter(({ down }) => down > 1)
    .sort((a, b) => a.down - b.down || a.across - b.across)[0]?.card;
}

function stepThroughCards(event: KeyboardEvent<HTMLElement>) {
  const cards = cardsIn(event.currentTarget);
  const index = cards.indexOf(event.target as HTMLElement);
  const moves: Record<string, () => HTMLElement | undefined> = {
    ArrowLeft: () => cards[index - 1],
    ArrowRight: () => cards[index + 1],
    ArrowUp: () => cardInNextRow(cards, cards[index], -1),
    ArrowDown: () => cardInNextRow(cards, cards[index], 1),
    Home: () => cards[0],
    End: () => cards.at(-1),
  };
  if (index < 0 || event.altKey || !(event.key in moves)) return;
  event.preventDefault();
  moves[event.key]()?.focus();
}

/** By the memory of a visit, so that Back returns to the card that was opened. */
const leftAt = new WeakMap<object, { top: number; card: number }>();

export function CardPage({ label, children }: { label: string; children: ReactNode }) {
  const ref = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const page = ref.current as HTMLElement;
    const { memory } = useNavigation.getState().current;
    const { top = 0, card = 0 } = leftAt.get(memory) ?? {};
    page.scrollTop = top;
    if (mayTakeFocus()) cardsIn(page)[card]?.focus({ preventScroll: true });
    return () => {
      const focused = cardsIn(page).indexOf(document.activeElement as HTMLElement);
      leftAt.set(memory, { top: page.scrollTop, card: Math.max(0, focused) });
    };
  }, []);
  return (
    <section ref={ref} className={styles.page} aria-label={label} onKeyDown={stepThroughCards}>
      {children}
    </section>
  );
}

interface GroupProps {
  title?: string;
  /** Large cards carry their words on the picture. A strip is one row, which scrolls sideways. */
  layout?: 'large' | 'strip';
  /** A control beside the title. */
  action?: ReactNode;
  children: ReactNode;
}

export function CardGroup({ title, layout, action, children }: GroupProps) {
  return (
    <div className={styles.group}>
      {title && (
        <div className={styles.title}>
          <h2>{title}</h2>
          {action}
        </div>
      )}
      <ul className={classes(styles.cards, layout && styles[layout])} aria-label={title}>
        {children}
      </ul>
    </div>
  );
}

/** Loads its picture once it comes into view. */
function Cover({ id }: { id: number }) {
  const ref = useRef<HTMLSpanElement>(null);
  const [size, setSize] = useState<{ width: number; height: number }>();
  const photo = usePhoto(size ? id : null);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      const box = entries.findLast((entry) => entry.isIntersecting)?.boundingClientRect;
      if (box) setSize({ width: box.width, height: box.height });
    });
    observer.observe(ref.current as Element);
    return () => observer.disconnect();
  }, []);
  return (
    <span ref={ref} className={styles.cover}>
      {photo && size && <SharpThumbnail key={id} photo={photo} {...size} />}
    </span>
  );
}

interface CardProps extends Omit<ComponentProps<'li'>, 'title'> {
  title: string;
  note: string;
  /** One photo, or up to four in a square. */
  coverIds: number[];
  /** Stands in for a cover. */
  icon?: LucideIcon;
  menu?: MenuItems;
  onOpen(): void;
}

export function Card({ title, note, coverIds, icon: Icon, menu, onOpen, ...rest }: CardProps) {
  return (
    <li className={styles.card} {...rest}>
      <button
        type="button"
        data-card
        onClick={onOpen}
        onContextMenu={menu && ((event) => showContextMenu(event, menu))}
      >
        <span className={styles.picture} data-several={coverIds.length > 1 || undefined}>
          {coverIds.map((id) => (
            <Cover key={id} id={id} />
          ))}
          {coverIds.length === 0 && Icon && <Icon size={36} />}
        </span>
        <span className={styles.words}>
          <strong title={title}>{title}</strong>
          <span>{note}</span>
        </span>
      </button>
      {menu && (
        <IconButton
          icon={Ellipsis}
          label={`Actions for ${title}`}
          className={styles.more}
          small
          onPhoto
          onPress={({ target }) => showMenuBelow(target, menu)}
        />
      )}
    </li>
  );
}
