// The system's clipboard is Chromium's, so what the main process writes can be pasted in the page.
import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { desk } from './desk.ts';

const isPng = (bytes: Buffer) => bytes.toString('latin1', 1, 4) === 'PNG';
const isJpeg = (bytes: Buffer) => bytes.toString('hex', 0, 2) === 'ffd8';
/** In a process of its own, because `toPNG` answers at once. */
const TO_PNG = `process.stdin.pipe(require('sharp')().png()).pipe(process.stdout)`;

export const nativeImage = {
  /** Like Electron's, it is empty for all but JPEG and PNG. */
  createFromPath(path) {
    const bytes = statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : Buffer.alloc(0);
    const isEmpty = !isPng(bytes) && !isJpeg(bytes);
    const image: Partial<Electron.NativeImage> = {
      isEmpty: () => isEmpty,
      resize: () => image as Electron.NativeImage,
      toPNG: () =>
        isEmpty
          ? Buffer.alloc(0)
          : execFileSync(process.execPath, ['-e', TO_PNG], { input: bytes, cwd: import.meta.dirname }),
    };
    return image as Electron.NativeImage;
  },
} satisfies Partial<typeof Electron.nativeImage>;

export class ClipboardItem {
  readonly items: ConstructorParameters<typeof Electron.ClipboardItem>[0];

  constructor(items: ClipboardItem['items']) {
    this.items = items;
  }
}

export const clipboard = {
  async write(items) {
    const [{ items: data }] = items as unknown as ClipboardItem[];
    const png = Buffer.from(await (data['image/png'] as Blob).arrayBuffer());
    if (!isPng(png)) throw new TypeError('The data for image/png is not a PNG');
    await (await desk.page.promise).evaluate(async (base64) => {
      const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
      const item = new window.ClipboardItem({ 'image/png': new Blob([bytes], { type: 'image/png' }) });
      await navigator.clipboard.write([item]);
    }, png.toString('base64'));
  },
} satisfies Partial<Electron.Clipboard>;
