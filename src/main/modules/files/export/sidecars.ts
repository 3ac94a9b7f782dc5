// The sidecars that go with an original. They are exact copies, but for the one that takes the user's marks and corrections.
import { readdir, writeFile } from 'node:fs/promises';
import { dirname, extname, join } from 'node:path';
import { nameKey } from '../../../../shared/namePattern.ts';
import type { Db } from '../../../library/db.ts';
import { effectiveMetadataOf } from '../../../library/metadata.ts';
import { sidecarStatesOf } from '../../../library/sidecarStates.ts';
import { sidecarFinder, stemOf } from '../../../media/fileNames.ts';
import { openXmpSidecar, sidecarBelongsTo } from '../../../media/metadata/sidecars.ts';
import { setMetadata } from '../../../media/metadata/xmpCorrections.ts';
import { XmpDocument } from '../../../media/metadata/xmpDocument.ts';
import { setFlag } from '../../../media/metadata/xmpFlags.ts';
import { setMarks } from '../../../media/metadata/xmpMarks.ts';
import type { Content } from './destinations.ts';
import type { Shot, SourcePhoto } from './shots.ts';
import { unwrittenMarks } from './sidecarMarks.ts';

interface Found {
  name: string;
  /** Absent for Takeout's JSON, and for one that cannot be read. */
  xmp?: XmpDocument;
}

interface Sidecar {
  content: Content;
  /** Its name beside the photo, once that is called `photoName`. */
  nameBeside(photoName: string): string;
}

/** `a.xmp`, as against `a.jpg.xmp`. */
const isShort = (photo: SourcePhoto, name: string) => nameKey(stemOf(name)) === nameKey(stemOf(photo.name));

function sidecarOf(photo: SourcePhoto, name: string, content: Content = join(dirname(photo.path), name)): Sidecar {
  const start = (photoName: string) => (isShort(photo, name) ? stemOf(photoName) : photoName);
  return { content, nameBeside: (photoName) => (photoName === photo.name ? name : start(photoName) + extname(name)) };
}

/** Where Tessera would write them: `a.xmp` is the RAW's, and another photo's only if it is there and not shared. */
function homeOfChanges(photo: SourcePhoto, found: Found[], isAlone: boolean): Found {
  const isRaw = photo.type === 'raw';
  const usable = found.filter(({ name }) => /\.xmp$/i.test(name) && (isRaw || isAlone || !isShort(photo, name)));
  return usable.at(-1) ?? { name: `${isRaw ? stemOf(photo.name) : photo.name}.xmp`, xmp: new XmpDocument() };
}

export function sidecarLister(db: Db): (photo: SourcePhoto, shot: Shot) => Promise<Sidecar[]> {
  const marksFor = unwrittenMarks(db);
  const finders = new Map<string, Promise<(photoName: string) => string[]>>();

  /** Weakest first, without one that another photo left behind or that names another file. */
  async function find(photo: SourcePhoto): Promise<Found[]> {
    const folder = dirname(photo.path);
    // A folder that cannot be listed fails its photos, with the reason.
    const finder = finders.get(folder) ?? readdir(folder).then(sidecarFinder, () => () => []);
    finders.set(folder, finder);
    const found: Found[] = [];
    for (const name of (await finder)(photo.name)) {
      if (sidecarStatesOf(db, photo.id).find((state) => state.name === name)?.leftBehind) continue;
      const xmp = await openXmpSidecar(join(folder, name)).catch(() => undefined);
      if (!xmp || sidecarBelongsTo(xmp, photo.name)) found.push({ name, xmp });
    }
    return found;
  }

  return async (photo, shot) => {
    const found = await find(photo);
    const sidecars = new Map(found.map(({ name }) => [name, sidecarOf(photo, name)]));
    const { name, xmp } = homeOfChanges(photo, found, photo.stack.length === 0 && shot.files.length === 1);
    const marks = marksFor(photo, xmp);
    if (!marks && photo.corrected.length === 0) return [...sidecars.values()];
    async function write(path: string): Promise<void> {
      if (!xmp) throw new Error(`It was exported without your marks and corrections, since ${name} cannot be read.`);
      if (marks) {
        setFlag(xmp, marks.rating, photo.picked);
        setMarks(xmp, marks.rating, marks.keywords);
      }
      setMetadata(xmp, effectiveMetadataOf(db, photo.id), photo.corrected);
      await writeFile(path, `${xmp}\n`);
    }
    return [...sidecars.set(name, sidecarOf(photo, name, write)).values()];
  };
}
