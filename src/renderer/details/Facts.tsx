import { Camera, FileImage, Film, Folder } from 'lucide-react';
import type { PhotoDetails, Exposure as Settings } from '../../shared/contract/browse.ts';
import { formatDuration } from '../../shared/videoTime.ts';
import { runCommand } from '../commands/registry.ts';
import { Revert } from '../corrections/Revert.tsx';
import { useCall } from '../engine/queries.ts';
import { exposureParts } from '../ui/exposure.ts';
import { formatBytes, typeNames } from '../ui/format.ts';
import styles from './Details.module.css';
import { Fact, joined } from './Fact.tsx';

const rounded = (value: number) => Number(value.toFixed(1));

export function Exposure(settings: Settings) {
  return (
    <p className={styles.exposure}>
      {exposureParts(settings).map((part) => (
        <span key={part}>{part}</span>
      ))}
    </p>
  );
}

export function Facts({ photo }: { photo: PhotoDetails }) {
  const { camera, lens, width, height, path, type } = photo;
  const megapixels = rounded((width * height) / 1e6);
  const folder = path.replace(/[\\/][^\\/]*$/, '');
  const root = useCall('folders.list', {}).data?.find(({ id }) => id === photo.folder.id);
  const trail = [root?.name, ...photo.folder.subpath.split('/')].filter(Boolean).join(' › ');
  return (
    <>
      {(camera || lens) && (
        <Fact icon={Camera} more={camera && lens}>
          {camera ?? lens}
        </Fact>
      )}
      <Fact
        icon={photo.kind === 'video' ? Film : FileImage}
        actions={<Revert field="turn" photos={[photo]} ids={[photo.id]} />}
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
      <Fact icon={Folder} more={photo.online ? null : 'Offline'}>
        <button
          type="button"
          className={styles.link}
          title={folder}
          onClick={() => runCommand('goToFolder', [photo.id])}
        >
          {trail || folder}
        </button>
      </Fact>
    </>
  );
}
