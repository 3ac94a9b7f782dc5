// What the desktop can do with the file of a photo that the page names by id.
import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ClipboardItem, clipboard, nativeImage, shell, type WebContents } from 'electron';
import type { PhotoDetails } from '../../../shared/contract/browse.ts';
import type { Client } from '../../../shared/contract/index.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { packageFile } from '../common/installedFiles.ts';

/** The clipboard takes a PNG, made on the main thread, and a larger one would stall the menus. */
const COPIED_SIDE = 2560;
const DRAG_ICON_HEIGHT = 72;

async function fileOf(engine: Client, id: number): Promise<string> {
  const [photo] = await engine.call('photos.details', { ids: [id] });
  if (!photo) throw new TesseraError('not-found', 'This photo is no longer in the library.');
  if (!existsSync(photo.path)) {
    throw new TesseraError('offline', `${photo.name} is offline. Connect the drive that holds it, then try again.`);
  }
  return photo.path;
}

export async function showInFolder(engine: Client, id: number): Promise<void> {
  shell.showItemInFolder(await fileOf(engine, id));
}

export async function openWithDefaultApp(engine: Client, id: number): Promise<void> {
  const opening = shell.openPath(await fileOf(engine, id));
  // On Linux, Electron starts xdg-open and never settles the promise.
  if (process.platform === 'linux') return;
  const failure = await opening;
  if (failure) throw new TesseraError('unreadable', `No app could open this photo: ${failure}`);
}

/** Goes through an export, because Electron reads only JPEG and PNG and ignores which way is up. */
export async function copyToClipboard(engine: Client, id: number): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'tessera-copy-'));
  try {
    const request = { ids: [id], folder, longSide: COPIED_SIDE, posters: true };
    const { written, failures } = await engine.call('files.export', request);
    if (written.length === 0) {
      throw new TesseraError('unreadable', `This photo cannot be copied. ${failures.at(0)?.reason ?? ''}`);
    }
    const png = new Uint8Array(nativeImage.createFromPath(written[0]).toPNG());
    await clipboard.write([new ClipboardItem({ 'image/png': new Blob([png], { type: 'image/png' }) })]);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function moviesOf(engine: Client, photos: PhotoDetails[]): Promise<PhotoDetails[]> {
  const paths = photos.flatMap(({ live, stack }) => (live ? stack.slice(1) : []));
  if (paths.length === 0) return [];
  const ids = (await engine.call('photos.find', { paths })).filter((id) => id !== null);
  return (await engine.call('photos.details', { ids })).filter(({ kind }) => kind === 'video');
}

export async function startDrag(engine: Client, ids: number[], webContents: WebContents): Promise<void> {
  const photos = (await engine.call('photos.details', { ids })).filter(({ online }) => online);
  if (photos.length === 0) return;
  const thumbnail = nativeImage.createFromPath(photos[0].thumbnail);
  // With an empty icon, no drag starts.
  const icon = thumbnail.isEmpty() ? nativeImage.createFromPath(packageFile('resources/icon.png')) : thumbnail;
  const files = [...new Set([...photos, ...(await moviesOf(engine, photos))].map(({ path }) => path))];
  webContents.startDrag({ file: files[0], files, icon: icon.resize({ height: DRAG_ICON_HEIGHT }) });
}
