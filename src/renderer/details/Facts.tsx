import { Calendar, Camera, FileImage, Film, Folder, type LucideIcon, MapPin } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PhotoDetails, Exposure as Settings } from '../../shared/contract/browse.ts';
import { runCommand } from '../commands/registry.ts';
import { useCall } from '../engine/queries.ts';
import { exposureParts } from '../ui/exposure.ts';
import { formatBytes, typeNames, wallClockFormat } from '../ui/format.ts';
import { formatDuration } from '../video/time.ts';
import styles from './Details.module.css';

const fullDate = wallClockFormat({ dateStyle: 'full' });
const time = wallClockFormat({ timeStyle: 'medium' });
const rounded = (value: number) => Number(value.toFixed(1));
const joined = (...parts: (string | false | null)[]) => parts.filter(Boolean).join(' · ');
const degrees = (value: number, sides: string) => `${Math.abs(value).toFixed(5)}° ${sides[value < 0 ? 1 : 0]}`;

export function Exposure(settings: Settings) {
  return (
    <p className={styles.exposure}>
      {exposureParts(settings).map((part) => (
        <span key={part}>{part}</span>
      ))}
    </p>
  );
}

function Fact({ icon: Icon, more, children }: { icon: LucideIcon; more?: string | null; children: ReactNode }) {
  return (
    <li>
      <Icon />
      <div>
        {children}
        {more && <small>{more}</small>}
      </div>
    </li>
  );
}

export function Facts({ photo }: { photo: PhotoDetails }) {
  const { takenAt, offset, camera, lens, width, height, gps, path, type } = photo;
  const megapixels = rounded((width * height) / 1e6);
  const folder = path.replace(/[\\/][^\\/]*$/, '');
  const root = useCall('folders.list', {}).data?.find(({ id }) => id === photo.folder.id);
  const trail = [root?.name, ...photo.folder.subpath.split('/')].filter(Boolean).join(' › ');
  return (
    <ul className={styles.facts}>
      <Fact icon={Calendar} more={joined(time(takenAt), offset && `UTC${offset}`)}>
        {fullDate(takenAt)}
      </Fact>
      {(camera || lens) && (
        <Fact icon={Camera} more={camera && lens}>
          {camera ?? lens}
        </Fact>
      )}
      <Fact
        icon={photo.kind === 'video' ? Film : FileImage}
        more={joined(
          typeNames[type] + (photo.coverOf.includes('raw') ? ' + RAW' : ''),
          photo.live && 'Live',
          formatBytes(photo.bytes),
          photo.damaged && 'Damaged',
        )}
      >
        {joined(
          `${width} × ${height}`,
          photo.duration === null ? megapixels > 0 && `${megapixels} MP` : formatDuration(photo.duration),
        )}
      </Fact>
      {gps && <Fact icon={MapPin}>{`${degrees(gps.lat, 'NS')}, ${degrees(gps.lon, 'EW')}`}</Fact>}
      <Fact icon={Folder} more={photo.online ? null : 'Offline'}>
        <button type="button" title={folder} onClick={() => runCommand('goToFolder', [photo.id])}>
          {trail || folder}
        </button>
      </Fact>
    </ul>
  );
}
