// One import, from the survey of its source to the last verified file.

import { existsSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { FileFailure } from '../../../shared/contract/files.ts';
import type { CheckedInput } from '../../../shared/contract/index.ts';
import type { Ingested, IngestPreview } from '../../../shared/contract/ingest.ts';
import { TesseraError, toErrorData } from '../../../shared/errors.ts';
import { isVideoType } from '../../../shared/fileTypes.ts';
import { counted } from '../../../shared/plural.ts';
import { reasonFor } from '../../../shared/reasons.ts';
import { makeFolder } from '../../disk/makeFolder.ts';
import { syncFolder } from '../../disk/verifiedCopy.ts';
import { stateOfFolder } from '../../indexing/scanning/drives.ts';
import type { Db } from '../../library/db.ts';
import {
  beginImport,
  forgetImported,
  type ImportedFile,
  noteImported,
  unindexedImports,
} from '../../library/imports.ts';
import { unlessDiskFull } from '../../library/journal.ts';
import { writeSetting } from '../../library/settings.ts';
import { checkedPath } from '../../library/tags.ts';
import { typeOfName } from '../../media/fileNames.ts';
import type { EngineContext, RunningTask } from '../context.ts';
import { eachStep } from '../eachPhoto.ts';
import { folders } from '../folders/index.ts';
import { withoutOtherImport } from './alone.ts';
import { historyOf, isWatched, type NamedShot, nameShots, partnerIn, problemsOf } from './choices.ts';
import { copyShot } from './copyShot.ts';
import { type Placement, shotPlacer } from './freeNames.ts';
import { isPhoto, type SourcePhoto } from './shots.ts';
import { straysRemover } from './strays.ts';
import { keyOf, type SurveyedSource, surveySource } from './survey.ts';

type Request = CheckedInput<'ingest.run'>;

/** One shot is read while others are synced and read back. A fourth would take the last of Node's threads for files. */
const CONCURRENCY = 3;
const DISK_FULL = 'The disk is full. Free some space and import again: it goes on from here.';
const SOURCE_GONE = 'The card or folder has gone. Connect it and import again: it goes on from here.';
const DESTINATION_GONE = 'The folder to copy to has gone. Connect its drive and import again: it goes on from here.';

/** A drive that is unplugged leaves no folder at its path, or one on the system's disk, which must not get the photos. */
function watchDrives(folders: string[]): () => boolean {
  const drives = () => folders.map((folder) => existsSync(folder) && statSync(folder).dev).join();
  const atStart = drives();
  return () => drives() !== atStart;
}

function refuseIfAny(problems: IngestPreview['problems']): void {
  const problem = Object.values(problems).find(Boolean);
  if (problem) throw new TesseraError('invalid-input', problem);
}

async function prepareFolders(context: EngineContext, { to, secondCopy }: Request): Promise<void> {
  for (const folder of secondCopy ? [secondCopy, to] : [to]) {
    try {
      makeFolder(folder);
    } catch (error) {
      throw new TesseraError('invalid-input', `Photos cannot be copied to ${folder}. ${reasonFor(error)}`);
    }
  }
  await (await folders.handlers())(context)['folders.add']({ path: to });
}

/** For each shot that is not there yet, its place in the library and then that of its second copy. */
async function placeAll(context: EngineContext, named: NamedShot[], { to, secondCopy }: Request, signal: AbortSignal) {
  const place = shotPlacer(context);
  const plan: Placement[][] = [];
  for (const { shot, subpath } of named) {
    if (signal.aborted) break;
    const first = await place(shot, join(to, subpath), partnerIn(to, shot));
    if (first.files.length === 0) continue;
    plan.push(secondCopy ? [first, await place(shot, join(secondCopy, relative(to, first.base)))] : [first]);
  }
  return plan;
}

const photosOf = ([{ files }]: Placement[]): SourcePhoto[] => files.filter(isPhoto);

async function interruptionBy(error: unknown, source: string, photos: SourcePhoto[]): Promise<string | undefined> {
  if (toErrorData(error).code === 'disk-full') return DISK_FULL;
  if (photos.every(({ path }) => existsSync(path))) return undefined;
  return (await stateOfFolder(source)).contents === 'filled' ? undefined : SOURCE_GONE;
}

async function copyAll(
  { db }: EngineContext,
  survey: SurveyedSource,
  plan: Placement[][],
  request: Request,
  task: RunningTask,
) {
  const { to, pattern, rename, secondCopy, tags } = request;
  const arrived = new Set<Placement[]>();
  const failures: FileFailure[] = [];
  let interruption: string | undefined;
  let noted = 0;
  const destinations = secondCopy ? [to, secondCopy] : [to];
  const hasDriveGone = watchDrives(destinations);
  const strays = new Set<string>();
  const removers = destinations.map(straysRemover);

  /** Not before the first photo, so that an import which copies nothing leaves Last import as it is. */
  function note(photos: ImportedFile[]): void {
    if (noted === 0) {
      if (!survey.shots.some(({ isResumed }) => isResumed)) beginImport(db);
      writeSetting(db, 'importChoices', { to, pattern, rename, secondCopy });
    }
    for (const photo of photos) noteImported(db, photo, tags);
    // No kill keeps a noted shot from arriving, so the last one completes the import.
    writeSetting(db, 'isImportCutOff', ++noted < plan.length);
  }

  async function copy(placements: Placement[]): Promise<void> {
    const photos = photosOf(placements);
    try {
      if (interruption || hasDriveGone()) throw new Error(interruption);
      await copyShot(db, placements, { signal: task.signal, note, strays });
      arrived.add(placements);
    } catch (error) {
      if (error === task.signal.reason) throw error;
      interruption ??= hasDriveGone() ? DESTINATION_GONE : await interruptionBy(error, survey.source, photos);
      for (const { path } of photos) failures.push({ path, reason: interruption ?? reasonFor(error) });
    }
  }

  await eachStep(plan, copy, { task, concurrency: CONCURRENCY });
  for (const remove of removers) await remove(strays);
  for (const folder of new Set([...arrived].flat().map(({ base }) => dirname(base)))) await syncFolder(folder);
  // A card that is pulled may also stay mounted, and fail every read from then on.
  const reachedEnd = !interruption && !task.signal.aborted && arrived.has(plan[plan.length - 1]);
  const isCutOff = !reachedEnd && arrived.size < plan.length;
  if (noted > 0) unlessDiskFull(() => writeSetting(db, 'isImportCutOff', isCutOff));
  const written = plan
    .filter((placements) => arrived.has(placements))
    .flatMap(([{ base, files }]) => files.map(({ ending }) => base + ending).sort());
  const videos = [...arrived].filter((placements) => isVideoType(typeOfName(photosOf(placements)[0].path))).length;
  return { written, imported: arrived.size, videos, failures, interruption };
}

/** A file that has changed or gone since the preview has another key, or none. */
function lostChoices({ shots, source }: SurveyedSource, { only }: Request): FileFailure[] {
  const { size } = new Set(only).difference(new Set(shots.map(keyOf)));
  const reason = `${counted(size)} that you chose ${size === 1 ? 'has' : 'have'} changed or gone since. Import again.`;
  return size > 0 ? [{ path: source, reason }] : [];
}

function warningOf(db: Db, { shots, source }: SurveyedSource, named: NamedShot[]): string | undefined {
  if (isWatched(db, source))
    return 'Tessera watches the source, so its photos count as in the library, though this may be their only copy.';
  const chosen = new Set(named.map(({ shot }) => shot));
  const { length } = shots.filter((shot) => !chosen.has(shot) && historyOf(shot)?.state === 'offline');
  if (length > 0) return `The library has ${counted(length)} of these only on a drive that is not connected.`;
}

async function runAlone(context: EngineContext, request: Request, task: RunningTask): Promise<Ingested> {
  const { db, indexer } = context;
  // Its tags must not wait for a file that was deleted before it was indexed.
  for (const { path } of unindexedImports(db))
    if (!existsSync(path) && existsSync(dirname(path))) forgetImported(db, path);
  const survey = await surveySource(context, request.source, { signal: task.signal, report() {} });
  const { named, problems } = nameShots(survey, request);
  refuseIfAny(problems);
  const plan = await placeAll(context, named, request, task.signal);
  if (task.signal.aborted) {
    task.report(0, 1);
    return { written: [], imported: 0, videos: 0, skipped: 0, otherFiles: survey.otherFiles, failures: [] };
  }
  if (named.length > 0) await prepareFolders(context, request);
  const copied = await copyAll(context, survey, plan, request, task);
  unlessDiskFull(() => {
    context.announce('photos');
    if (context.mode === 'watch') indexer.requestScan();
  });

  const countIn = (shots: SurveyedSource['shots'], part: 'photos' | 'fresh') =>
    shots.flatMap((shot) => shot[part]).length;
  const unticked = request.only ? countIn(survey.shots, 'fresh') - named.flatMap(({ shot }) => shot.fresh).length : 0;
  const skipped = countIn(survey.shots, 'photos') - unticked - plan.flatMap(photosOf).length;
  const failures = [...survey.failures, ...lostChoices(survey, request), ...copied.failures];
  return { ...copied, skipped, otherFiles: survey.otherFiles, failures, warning: warningOf(db, survey, named) };
}

export async function runImport(context: EngineContext, request: Request, task: RunningTask): Promise<Ingested> {
  refuseIfAny(problemsOf(context, request));
  const tags = request.tags.map(checkedPath);
  // Two imports of one card would each find its photos new.
  const refusal = 'Another import is running, or a folder is being moved. Wait for it to end.';
  return withoutOtherImport(context, refusal, () => runAlone(context, { ...request, tags }, task));
}
