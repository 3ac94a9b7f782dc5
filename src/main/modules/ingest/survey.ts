// Looks at a card or folder: which shots it holds, which of them are new, and when they were taken.

import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { extname } from 'node:path';
import pMap from 'p-map';
import type { FileFailure } from '../../../shared/contract/files.ts';
import type { OtherFiles } from '../../../shared/contract/ingest.ts';
import { hashesOfLastImport } from '../../library/imports.ts';
import { sortKeyOf, wallClock } from '../../library/photos.ts';
import { readSetting } from '../../library/settings.ts';
import { isSidecarName, stemOf, typeOfName } from '../../media/fileNames.ts';
import type { EngineContext, RunningTask } from '../context.ts';
import { eachStep } from '../eachPhoto.ts';
import { dateOfFile } from './dates.ts';
import { libraryContents, type Whereabouts } from './known.ts';
import { extensionsOf, filesOf, listShots, readRange, type Shot, type SourceFile, type SourcePhoto } from './shots.ts';

export interface SurveyedShot extends Shot {
  /** Those of its photos that the library lacks, and that no other shot has. */
  fresh: SourcePhoto[];
  /** Where the library has or had each of its photos. */
  whereabouts: Map<SourcePhoto, Whereabouts>;
  /** An import that was cut off has copied it, or a part of it. */
  isResumed: boolean;
  takenAt: string;
  /** Null where `takenAt` is a guess. */
  capturedAt: string | null;
}

export interface SurveyedSource {
  source: string;
  /** Oldest first. */
  shots: SurveyedShot[];
  otherFiles: OtherFiles;
  failures: FileFailure[];
  /** By a photo's key, so that the import does not read again what its preview has read. */
  hashes: Map<string, string>;
  dates: Map<string, Pick<SurveyedShot, 'takenAt' | 'capturedAt'>>;
}

const CONCURRENCY = 4;
const SAMPLE_BYTES = 32 << 10;

export const lastSurvey = (): { current?: SurveyedSource & { shotsByKey: Map<string, SurveyedShot> } } => ({});

/** Undefined for a file that cannot be read. It then counts as new, and its copy fails with the reason. */
const hashAt = ({ workers }: EngineContext, path: string) =>
  workers.run('hashFile', { path }).then(
    ({ hash }) => hash,
    () => undefined,
  );

export async function isCopyOf(context: EngineContext, file: SourceFile, path: string): Promise<boolean> {
  if ((await stat(path).catch(() => undefined))?.size !== file.bytes) return false;
  const [one, other] = await Promise.all([hashAt(context, file.path), hashAt(context, path)]);
  return one !== undefined && one === other;
}

async function sampleOf({ path, bytes }: SourcePhoto): Promise<string> {
  const hash = createHash('sha256').update(String(bytes));
  for (const start of [0, Math.max(0, bytes - SAMPLE_BYTES)])
    hash.update(await readRange(path, start, SAMPLE_BYTES).catch(() => path));
  return hash.digest('hex');
}

const repeated = <Item>(items: Item[], keyOf: (item: Item, index: number) => unknown) =>
  [...Map.groupBy(items, keyOf).values()].filter(({ length }) => length > 1).flat();

/** Those that the source may hold twice. Some cameras give all RAWs one size, so their ends are compared too. */
async function possibleTwins(photos: SourcePhoto[], signal: AbortSignal): Promise<Set<SourcePhoto>> {
  const ofOneSize = repeated(photos, ({ bytes }) => bytes);
  const samples = await pMap(ofOneSize, (photo) => (signal.aborted ? '' : sampleOf(photo)), {
    concurrency: CONCURRENCY,
  });
  return new Set(repeated(ofOneSize, (_, index) => samples[index]));
}

/** Of identical files, the one with the most companions stays. */
function leaveOutTwins(shots: SurveyedShot[], hashes: Map<string, string>): void {
  const seen = new Set<string>();
  const isFirst = ({ key }: SourcePhoto) => seen.size < seen.add(hashes.get(key) ?? key).size;
  for (const shot of shots.toSorted((a, b) => filesOf(b.photos).length - filesOf(a.photos).length))
    shot.fresh = shot.fresh.filter(isFirst);
}

/** The sidecars of photos that are left out, where the library's copy or the twin has none with the same bytes. */
async function strandedSidecars(context: EngineContext, { shots, hashes }: SurveyedSource, signal: AbortSignal) {
  const twins = new Map(shots.flatMap(({ fresh }) => fresh.map((photo) => [hashes.get(photo.key), photo])));
  const accounted = new Set(shots.flatMap(({ fresh }) => filesOf(fresh).map(({ path }) => path)));
  const stranded = new Set<string>();
  async function check({ photos, whereabouts }: SurveyedShot): Promise<void> {
    for (const photo of signal.aborted ? [] : photos) {
      const found = whereabouts.get(photo);
      for (const sidecar of photo.sidecars.filter(({ path }) => !accounted.has(path))) {
        const end = extname(sidecar.path);
        const counterparts =
          found?.state === 'present'
            ? [found.path.slice(0, -photo.ending.length) + sidecar.ending, stemOf(found.path) + end, found.path + end]
            : (twins.get(hashes.get(photo.key))?.sidecars.map(({ path }) => path) ?? []);
        for (const path of new Set(counterparts))
          if (await isCopyOf(context, sidecar, path)) accounted.add(sidecar.path);
        stranded.add(sidecar.path);
      }
    }
  }
  await pMap(shots, check, { concurrency: CONCURRENCY });
  return [...stranded.difference(accounted)];
}

function byTimeAndName(a: SurveyedShot, b: SurveyedShot): number {
  const [one, other] =
    a.takenAt === b.takenAt
      ? [a, b].map(({ photos }) => sortKeyOf(photos[0].path) + photos[0].path)
      : [a.takenAt, b.takenAt];
  return one < other ? -1 : 1;
}

/** A survey that is cancelled gives the shots that it had come to. */
export async function surveySource(context: EngineContext, source: string, task: RunningTask): Promise<SurveyedSource> {
  const { db, libraryPaths } = context;
  const earlier = context.shared(lastSurvey).current;
  const { shots, others, failures } = await listShots(source, libraryPaths.folder, task.signal);
  const otherFiles = { count: 0, extensions: [] };
  const survey: SurveyedSource = { source, shots: [], otherFiles, failures, hashes: new Map(), dates: new Map() };
  const photos = shots.flatMap((shot) => shot.photos);
  const library = libraryContents(
    db,
    photos.map(({ bytes }) => bytes),
    (path) => hashAt(context, path),
  );
  const twins = await possibleTwins(photos, task.signal);
  const cutOff = readSetting(db, 'isImportCutOff') ? hashesOfLastImport(db) : new Set();

  async function dateOf({ path, sidecars, modified, ...photo }: SourcePhoto) {
    const key = `${photo.key} ${sidecars.length}`;
    let date = earlier?.dates.get(key);
    if (!date) {
      const read = await dateOfFile(context, path, sidecars.map((sidecar) => sidecar.path).filter(isSidecarName));
      date = { ...read, takenAt: read.takenAt ?? wallClock(modified) };
    }
    survey.dates.set(key, date);
    return date;
  }

  async function examine(shot: Shot): Promise<void> {
    const whereabouts: SurveyedShot['whereabouts'] = new Map();
    let isResumed = false;
    for (const photo of shot.photos) {
      const ownTime = async () => (await dateOf({ ...photo, sidecars: [] })).capturedAt;
      const isRaw = typeOfName(photo.path) === 'raw';
      if (!twins.has(photo) && !(await library.mayHave(photo, isRaw ? ownTime : undefined))) continue;
      const hash = earlier?.hashes.get(photo.key) ?? (await hashAt(context, photo.path));
      if (!hash) continue;
      survey.hashes.set(photo.key, hash);
      const found = await library.find(photo.bytes, hash);
      if (found) whereabouts.set(photo, found);
      isResumed ||= found?.state === 'present' && cutOff.has(hash);
    }
    const fresh = shot.photos.filter((photo) => whereabouts.get(photo)?.state !== 'present');
    const date = fresh.length > 0 || isResumed ? await dateOf(shot.photos[0]) : { takenAt: '', capturedAt: null };
    survey.shots.push({ ...shot, ...date, fresh, whereabouts, isResumed });
  }

  await eachStep(shots, examine, { task, concurrency: CONCURRENCY });
  survey.shots.sort(byTimeAndName);
  leaveOutTwins(survey.shots, survey.hashes);
  const left = [...others, ...(await strandedSidecars(context, survey, task.signal))];
  survey.otherFiles = { count: left.length, extensions: extensionsOf(left).sort() };
  const shotsByKey = new Map(survey.shots.map((shot) => [keyOf(shot), shot]));
  if (!task.signal.aborted) context.shared(lastSurvey).current = { ...survey, shotsByKey };
  return survey;
}

export const keyOf = ({ photos }: Shot) => photos[0].key;
