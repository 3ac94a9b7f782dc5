// Reads one file and its sidecars in a worker, and records the photo that it is.

import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Metadata, resolveMetadata } from '../../../shared/metadata.ts';
import { correctionsOf } from '../../library/corrections.ts';
import type { Db } from '../../library/db.ts';
import { type StoredFile, setRead } from '../../library/files.ts';
import { claimImported } from '../../library/imports.ts';
import { getKnownPhoto, hasPhotosWithoutChecksum, wasEdited } from '../../library/lineage.ts';
import { importMarks } from '../../library/marks.ts';
import { savePhoto } from '../../library/photos.ts';
import {
  applySidecarChange,
  clearSidecarProblems,
  compareSidecar,
  type FreshSidecar,
  noteSidecarStale,
  sidecarStatesOf,
  statementOf,
} from '../../library/sidecarStates.ts';
import { pathOf } from '../../library/subpaths.ts';
import { METADATA_VERSION, pictureKeyOf } from '../../media/fileNames.ts';
import { changeBetween, composed } from '../../media/orientation.ts';
import { turned as turnedSize } from '../../media/size.ts';
import type { Decoded } from '../derived.ts';
import { identityOfDecoded, recognise, retirePhoto, storedFingerprint } from '../identity/recognise.ts';
import { sidecarsOf } from '../scanning/readDirectory.ts';
import { carryTurn } from '../turns.ts';
import { removeMisreadTags } from './misreadKeywords.ts';
import type { StageSetup } from './stage.ts';

interface Read {
  decoded: Decoded;
  sidecars: FreshSidecar[];
  /** The picture in each other orientation that a sidecar or the user asks for. Which sidecars count depends on the photo. */
  turned: Map<number | null, Decoded>;
}

async function readSidecars({ pool }: StageSetup, file: StoredFile): Promise<FreshSidecar[]> {
  const sidecars = sidecarsOf(file);
  const paths = sidecars.map(({ name }) => join(file.root, file.subpath, name));
  const readings = paths.length > 0 ? await pool.run('readSidecars', { photoName: file.name, paths }) : [];
  return readings.map((reading, index) => ({ ...sidecars[index], ...reading }));
}

function correctedOrientation(db: Db, photoId: number | null | undefined, { content }: Decoded): number | undefined {
  const turn = photoId ? correctionsOf(db, photoId).turn : undefined;
  return turn && composed(content.metadata.orientation ?? 1, turn);
}

function record(setup: StageSetup, file: StoredFile, { decoded, sidecars, turned }: Read): void {
  const { db, derived } = setup;
  const { hash, content } = decoded;
  for (const each of [decoded, ...turned.values()]) derived.save(each);

  const identity = identityOfDecoded(file, decoded);
  const attached = file.photoId === null ? undefined : getKnownPhoto(db, file.photoId);
  const photo = attached?.hash === hash ? attached : recognise(setup, identity, attached);
  const changes = sidecars.map((sidecar) =>
    compareSidecar(
      db,
      { id: photo?.id, hash, folderId: file.folderId, subpath: file.subpath, name: file.name },
      sidecar,
    ),
  );
  const statements = changes.map(({ after }) => statementOf(after));
  const metadata = resolveMetadata(content.metadata, statements, file.name);
  if (photo && photo.hash !== hash)
    carryTurn(db, photo.id, photo.id, [
      () => storedFingerprint(setup, photo),
      () => storedFingerprint(setup, { hash }),
    ]);
  const own = content.metadata.orientation ?? 1;
  const orientation = correctedOrientation(db, photo?.id, decoded) ?? metadata.orientation ?? own;
  const pictureKey = pictureKeyOf(hash, orientation === own ? null : orientation);
  const { width, height } = turnedSize(content, changeBetween(own, orientation));
  const id = savePhoto(db, photo?.id, file, {
    ...{ ...content, width, height, metadata },
    ...{ hash, pictureKey, capturedAt: identity.capturedAt, metadataVersion: METADATA_VERSION },
  });
  setRead(db, file.id, hash, id);

  if (photo) clearSidecarProblems(db, id);
  for (const change of changes) applySidecarChange(db, id, change);
  const isOutdated = photo !== undefined && photo.metadataVersion < METADATA_VERSION;
  if (isOutdated) removeMisreadTags(db, id, metadata.keywords);
  // A file's own rating is imported once, so it does not return when a sidecar that overruled it is left behind.
  const isNewContent = photo?.hash !== hash || isOutdated;
  const isStated = ({ rating }: Metadata) => rating !== null;
  importMarks(db, id, isNewContent || statements.some(isStated) ? metadata : { ...metadata, rating: null });
  claimImported(db, id, hash);
  // It has moved away from its sidecar, or on to another photo's.
  if (photo && !statements.some(isStated) && wasEdited(db, id)) noteSidecarStale(db, id);
  if (attached && attached.id !== id) retirePhoto(setup, attached.id);
  if (metadata.keywords.length > 0 || metadata.rating || metadata.picked || (photo ?? attached)) db.bump('marks');
}

/** `later` names the describers of later stages that run in the same job. Returns how to record the result. */
export async function readFile(
  setup: StageSetup,
  file: StoredFile,
  later?: string[],
): Promise<(current: StoredFile) => void> {
  const { db, derived, pool } = setup;
  // A photo that has no coded checksum knows its edited file only by the pixels of the plain way.
  const shortcuts = file.photoId === null && !hasPhotosWithoutChecksum(db);
  const decoded = await derived.decode(pool, pathOf(file), file.hash, { shortcuts, later });
  const states = sidecarStatesOf(db, file.photoId);
  const sidecars = await readSidecars(setup, file);
  const turned: Read['turned'] = new Map();
  const stated = [...sidecars, ...states].map((each) => 'metadata' in each && each.metadata?.orientation);
  for (const orientation of [...stated, correctedOrientation(db, file.photoId, decoded)]) {
    if (!orientation || orientation === decoded.content.metadata.orientation || turned.has(orientation)) continue;
    const other = await derived.decode(pool, pathOf(file), decoded.hash, { orientation });
    if (other.hash === decoded.hash) turned.set(orientation, other);
  }
  return (current) => {
    // If Tessera has written a sidecar meanwhile, this reading is stale, and the file stays waiting.
    if (!isDeepStrictEqual(states, sidecarStatesOf(db, file.photoId))) return;
    record(setup, current, { decoded, sidecars, turned });
    if (later) db.bump('descriptors');
  };
}
