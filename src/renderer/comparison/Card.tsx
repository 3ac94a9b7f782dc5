import {
  Aperture,
  BookImage,
  Calendar,
  Folder,
  Heart,
  Image,
  type LucideIcon,
  Star,
  Tag,
  TriangleAlert,
  Unplug,
} from 'lucide-react';
import { type CSSProperties, type ReactNode, useEffect, useRef, useState } from 'react';
import type { PhotoDetails } from '../../shared/contract/browse.ts';
import { photoMenu } from '../commands/photoMenu.ts';
import { CullMarks } from '../culling/badges.tsx';
import { photoUrl } from '../engine/photos.ts';
import { Thumbnail } from '../grid/Thumbnail.tsx';
import { Button } from '../ui/Button.tsx';
import { showContextMenu } from '../ui/contextMenu.tsx';
import { countOf } from '../ui/format.ts';
import { openViewer } from '../viewer/state.ts';
import styles from './Card.module.css';
import type { ComparedFact, ComparedFacts } from './facts.ts';
import type { ComparedList } from './useComparedList.ts';

/** Holding an arrow key down passes groups faster than this, and reads none of their files. */
export const DWELL_MS = 200;

/** Lies over the thumbnail once it has loaded. */
function Original({ photo }: { photo: PhotoDetails }) {
  const [state, setState] = useState<'waiting' | 'loading' | 'loaded'>('waiting');
  useEffect(() => {
    const timer = setTimeout(() => setState('loading'), DWELL_MS);
    return () => clearTimeout(timer);
  }, []);
  if (state === 'waiting') return null;
  return (
    <img
      src={photoUrl(photo, 'full')}
      alt=""
      decoding="async"
      draggable={false}
      hidden={state !== 'loaded'}
      onLoad={() => setState('loaded')}
    />
  );
}

function Value({ fact }: { fact: ComparedFact }) {
  return <span data-stress={fact.stress}>{fact.text}</span>;
}

function CountBadge({ icon: Icon, names }: { icon: LucideIcon; names: string[] }) {
  if (names.length === 0) return null;
  return (
    <span role="img" aria-label={names.join(', ')} title={names.join(', ')}>
      <Icon /> {names.length}
    </span>
  );
}

function MarkBadges({ photo }: { photo: PhotoDetails }) {
  return (
    <span className={styles.marks}>
      <CullMarks photo={photo} />
      {photo.favourite && <Heart role="img" aria-label="Favourite" />}
      {photo.rating > 0 && (
        <span role="img" aria-label={countOf(photo.rating, 'star')}>
          <Star /> {photo.rating}
        </span>
      )}
      <CountBadge icon={Tag} names={photo.tags.map(({ path }) => path)} />
      <CountBadge icon={BookImage} names={photo.albums.map(({ name }) => name)} />
    </span>
  );
}

export function Suggested({ children }: { children: string }) {
  return <span className={styles.suggested}>{children}</span>;
}

export function OnlyThis({ name, onPress }: { name: string; onPress(): void }) {
  return (
    <Button variant="quiet" aria-label={`Only this: ${name}`} preventFocusOnPress excludeFromTabOrder onPress={onPress}>
      Only this
    </Button>
  );
}

/** What a view puts on each card. */
export interface CardParts {
  /** Spans that lie on the photo. */
  badges(photo: PhotoDetails): ReactNode;
  /** The line under it. */
  controls(photo: PhotoDetails): ReactNode;
  /** The facts under its name. Fewer leave more room for the photos. */
  lines: ('file' | 'date' | 'folder' | 'exposure')[];
}

interface Props extends CardParts {
  photo: PhotoDetails;
  facts: ComparedFacts;
  compared: ComparedList;
  /** Too large for the thumbnail. */
  isLarge: boolean;
}

export function Card({ photo, facts, compared, isLarge, badges, controls, lines }: Props) {
  const { id, name } = photo;
  const isFocused = id === compared.focus;
  const isMagnified = compared.magnifier.factor > 1;
  const card = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isFocused) card.current?.scrollIntoView({ block: 'nearest' });
  }, [isFocused]);

  return (
    <li
      ref={card}
      className={styles.card}
      aria-label={name}
      aria-current={isFocused}
      onPointerDownCapture={() => compared.select(id)}
      onContextMenu={(event) => showContextMenu(event, photoMenu([id]))}
    >
      <div className={styles.mount}>
        {/* biome-ignore lint/a11y/useKeyWithClickEvents: Enter opens the focused photo too */}
        {/* biome-ignore lint/a11y/noStaticElementInteractions: Enter opens the focused photo too */}
        <div
          data-print
          data-magnified={isMagnified || undefined}
          className={styles.print}
          style={{ '--aspect': photo.width / photo.height } as CSSProperties}
          onClick={({ detail }) => detail === 2 && openViewer(compared.ids, id)}
        >
          <Thumbnail photo={photo} />
          {(isLarge || isMagnified) && photo.online && <Original photo={photo} />}
          <div className={styles.badges}>
            {!photo.online && (
              <span>
                <Unplug /> Offline
              </span>
            )}
            {photo.damaged && (
              <span>
                <TriangleAlert /> Damaged
              </span>
            )}
            {badges(photo)}
          </div>
        </div>
      </div>
      <div className={styles.choice}>{controls(photo)}</div>
      <div className={styles.name}>
        <strong title={name}>{name}</strong>
        <MarkBadges photo={photo} />
      </div>
      {lines.includes('file') && (
        <p className={styles.fact}>
          <Image />
          <span>
            <Value fact={facts.resolution} /> · <Value fact={facts.size} /> · <Value fact={facts.type} />
          </span>
        </p>
      )}
      {lines.includes('date') && (
        <p className={styles.fact}>
          <Calendar />
          <Value fact={facts.date} />
        </p>
      )}
      {lines.includes('exposure') && (
        <p className={styles.fact}>
          <Aperture />
          <Value fact={facts.exposure} />
        </p>
      )}
      {lines.includes('folder') && (
        <p className={styles.fact} title={photo.path}>
          <Folder />
          <span className={styles.folder}>
            <bdi data-stress={facts.folder.stress}>{facts.folder.text}</bdi>
          </span>
        </p>
      )}
    </li>
  );
}
