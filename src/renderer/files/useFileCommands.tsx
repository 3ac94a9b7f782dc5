import { useEffect } from 'react';
import { unwrap } from '../../shared/errors.ts';
import { countedItems } from '../../shared/plural.ts';
import { anyPhotos, onePhoto, useCommands } from '../commands/registry.ts';
import { askingAboutFrames } from '../culling/foldedFrames.tsx';
import { setOpen } from '../culling/stacks.ts';
import { desktop, engine } from '../engine/client.ts';
import { loadPhotos, photoUrl } from '../engine/photos.ts';
import { navigate } from '../navigation/navigation.ts';
import { countOf } from '../ui/format.ts';
import { confirm } from '../ui/questions.tsx';
import { toast } from '../ui/toast.tsx';
import { shownFrameOf } from '../video/frames.ts';
import { exportFromView } from './exportPhotos.tsx';
import { Previews } from './Previews.tsx';
import { runTask, showRunningTasks, writeSidecars } from './tasks.tsx';

async function trash(ids: number[]): Promise<void> {
  const photos = await engine.call('photos.get', { ids });
  const { raws, videos } = await engine.call('files.trashedWith', { ids });
  const films = photos.filter(({ kind }) => kind === 'video').length;
  const what = photos.length === 1 ? `“${photos[0].name}”` : countedItems(photos.length, films, countOf);
  const confirmed = await confirm({
    title: `Move ${what}${raws > 0 ? ` and ${countOf(raws, 'paired RAW file')}` : ''} to the trash?`,
    message: (
      <>
        <Previews photos={photos} />
        <p>
          {videos > 0 && 'A Live Photo’s movie goes with it. '}Undo does not reverse this, but whatever you restore from
          the system’s trash gets its rating and tags back.
        </p>
      </>
    ),
    action: 'Move to trash',
    danger: true,
  });
  if (confirmed) await runTask('files.trash', { ids });
}

async function fullPicture(id: number): Promise<Blob> {
  const [photo] = await loadPhotos([id]);
  const response = await fetch(photoUrl(photo, 'full'));
  if (!response.ok) throw new Error(`“${photo.name}” cannot be copied, because its file cannot be read.`);
  return response.blob();
}

/** A browser's clipboard takes pictures only as PNG. */
async function asPng(picture: ImageBitmapSource | Promise<Blob>): Promise<Blob> {
  const bitmap = await createImageBitmap(await picture);
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(bitmap);
  return canvas.convertToBlob();
}

async function copy([id]: number[]): Promise<void> {
  const frame = shownFrameOf(id);
  if (desktop && !frame) unwrap(await desktop.copyToClipboard(id));
  else await navigator.clipboard.write([new ClipboardItem({ 'image/png': asPng(frame ?? fullPicture(id)) })]);
  toast(frame ? 'Copied the frame' : 'Copied the photo');
}

async function goToFolder([id]: number[]): Promise<void> {
  const [photo] = await engine.call('photos.details', { ids: [id] });
  if (!photo) return;
  // It may be a frame that its folder would show behind a cover.
  setOpen([id], true);
  const selection = { ids: new Set([id]), focus: id, pivot: id };
  navigate({ kind: 'listing', filter: { folder: photo.folder } }, { selection, anchor: { id, index: 0, offset: 160 } });
}

export function useFileCommands(): void {
  useEffect(() => void showRunningTasks(), []);
  const onDesktop = (action: 'showInFolder' | 'openWithDefaultApp') =>
    desktop && { when: onePhoto, run: ([id]: number[]) => desktop?.[action](id).then(unwrap) };
  useCommands({
    trash: { when: anyPhotos, run: askingAboutFrames('Trash', trash) },
    copy: { when: onePhoto, run: copy },
    goToFolder: { when: onePhoto, run: goToFolder },
    exportPhotos: { when: anyPhotos, run: askingAboutFrames('Export', exportFromView) },
    writeSidecars: { run: (ids) => writeSidecars(ids.length > 0 ? ids : undefined) },
    showInFolder: onDesktop('showInFolder'),
    openWithDefaultApp: onDesktop('openWithDefaultApp'),
  });
}
