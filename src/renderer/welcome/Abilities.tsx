import { Copy, Images, Scan, Search, Sparkles } from 'lucide-react';
import styles from './Welcome.module.css';

const abilities = [
  { icon: Images, title: 'Photos like this one', how: 'Show it a photo, a sketch or a few colours.' },
  { icon: Scan, title: 'One thing in a photo', how: 'Draw a box round it, and find it in others.' },
  { icon: Search, title: 'People, places and dates', how: 'Type “Rome May 2014”, or look on the map.' },
  { icon: Sparkles, title: 'Whatever you teach it', how: 'Tag a few photos, and it suggests the rest.' },
  { icon: Copy, title: 'Duplicates', how: 'Also the resized and the edited copies.' },
];

export function Abilities() {
  return (
    <ul className={styles.abilities} aria-label="What Tessera finds">
      {abilities.map(({ icon: Icon, title, how }) => (
        <li key={title}>
          <Icon size={20} />
          <strong>{title}</strong>
          {how}
        </li>
      ))}
    </ul>
  );
}
