import { realpath, stat } from 'node:fs/promises';
import type { FileType, PhotoDetails } from '../../../shared/contract/browse.ts';
import type { Resolution } from '../../../shared/contract/duplicates.ts';
import type { Trashed } from '../../../shared/contract/files.ts';
import { type ErrorCode, TesseraError } from '../../../shared/errors.ts';
import { reasonFor } from '../../../shared/reasons.ts';
import { getDetails } from '../../library/listing.ts';
import { motionHashes, moviesOf } from '../../library/livePhotos.ts';
import { inheritFromDuplicate } from '../../library/marks.ts';
import { isStackedWithAny, stacksToRemove } from '../../library/stacks.ts';
import type { EngineContext, RunningTask } from '../context.ts';
import { eachPhoto, eachStep } from '../eachPhoto.ts';
import { trashPhotos } from '../files/index.ts';
import { hasOwnMotion } from './algorithm/shots.ts';
import { keepTogether } from './keptTogether.ts';

type GroupPhoto = Omit<PhotoDetails, 'thumbnail'>;

/** What the searches have offered. */
export interface Offered {
  /** Each photo's hash when it was last in a group. */
  hashes: Map<number, string>;
  /** For a photo, the last group of copies that it was in. */
  copies: Map<number, Set<number>>;
}

const MAY_HAVE_PAGES: FileType[] = ['gif', 'webp', 'tiff', 'png', 'avif'];

class Refusal extends TesseraError {
  readonly reason: string;

  constructor(code: ErrorCode, reason: string) {
    super(code, `${reason} Nothing was moved to the trash.`);
    this.reason = reason;
  }
}

function refuse(code: ErrorCode, reason: string): never {
  throw new Refusal(code, reason);
}

/** The same for every path to one file. Undefined when the file cannot be reached. */
async function fileIdentityOf({ path }: GroupPhoto): Promise<string | undefined> {
  const stats = await stat(path, { bigint: true }).catch(() => undefined);
  return stats && (stats.ino === 0n ? realpath(path) : `${stats.dev}:${stats.ino}`);
}

async function checkUnchanged({ workers }: EngineContext, { path, hash }: GroupPhoto): Promise<void> {
  if ((await workers.run('hashFile', { path })).hash !== hash) throw new Error('It has changed since it was indexed.');
}

/** Only a file's first frame or page is ever compared, so the rest may exist nowhere else. */
async function checkOnePage({ workers }: EngineContext, { path, type, kind }: GroupPhoto): Promise<void> {
  if (kind === 'video') throw new Error('It is a video, and is not identical to the one that is kept.');
  if (MAY_HAVE_PAGES.includes(type) && (await workers.run('hasSeveralPictures', { path })))
    throw new Error('It has several frames or pages, and only the first was compared.');
}

/** A Live Photo's movie goes with its still, so the movies on both sides must be what was compared. */
async function checkMovies(context: EngineContext, other: GroupPhoto, kept: GroupPhoto): Promise<void> {
  const [going, staying] = [other, kept].map(({ id }) => getDetails(context.db, moviesOf(context.db, id)));
  if (going.length === 0) return;
  for (const movie of [...going, ...staying]) {
    await checkUnchanged(context, movie).catch((error) => {
      throw new Error(`The movie ${movie.name} cannot be checked. ${reasonFor(error)}`);
    });
  }
  const needed = await Promise.all(staying.map(({ path }) => realpath(path)));
  if (going.some(({ id, path }) => needed.includes(path) && !staying.some((movie) => movie.id === id)))
    throw new Error(`The movie of ${kept.name} is only a link to this photo’s.`);
}

/** A JPEG may have been indexed from its preview, and damage to its picture not seen. */
async function isDamaged(context: EngineContext, { path, type, damaged, pictureKey }: GroupPhoto): Promise<boolean> {
  if (damaged || type !== 'jpeg') return damaged;
  const { db, derived, workers } = context;
  // A file that has changed or gone is reported by the check of its hash.
  if (!(await workers.run('checkPicture', { path }).catch(() => undefined))?.damaged) return false;
  // Its thumbnail then shows what it really holds.
  db.write([], () => derived.decodeAgain(pictureKey));
  return true;
}

/** Whether the kept file is damaged, and one of the others is not. */
async function isWorseThanAny(context: EngineContext, kept: GroupPhoto, others: GroupPhoto[]): Promise<boolean> {
  const different = others.filter(({ hash }) => hash !== kept.hash);
  if (different.length === 0 || !(await isDamaged(context, kept))) return false;
  for (const other of different) if (!(await isDamaged(context, other))) return true;
  return false;
}

async function checkKept(context: EngineContext, kept: GroupPhoto, others: GroupPhoto[]): Promise<void> {
  const { name } = kept;
  if (others.some(({ id }) => id === kept.id)) refuse('invalid-input', `${name} cannot be both kept and trashed.`);
  const ids = others.map(({ id }) => id);
  if (isStackedWithAny(context.db, 'raw', kept.id, ids)) {
    refuse('invalid-input', `${name} is half of a RAW and JPEG pair, and the other half is not its duplicate.`);
  }
  if (isStackedWithAny(context.db, 'live', kept.id, ids))
    refuse('invalid-input', `${name} is half of a Live Photo, and the other half is not its duplicate.`);
  if (!kept.online) refuse('offline', `${name} cannot be checked, because its drive is not connected.`);
  if (await isWorseThanAny(context, kept, others)) refuse('invalid-input', `${name} is damaged. Keep another.`);
  await checkUnchanged(context, kept).catch((error) =>
    refuse('conflict', `${name} cannot be the one to keep. ${reasonFor(error)}`),
  );

  const identity = await fileIdentityOf(kept);
  for (const other of others) {
    if ((await fileIdentityOf(other)) === identity)
      refuse('invalid-input', `${kept.path} and ${other.path} are two paths to one file.`);
  }
}

export async function resolve(
  context: EngineContext,
  { keep, alsoKeep = [], trash }: Resolution,
  basis: Offered | 'identical',
): Promise<Trashed> {
  const { db, history } = context;
  const [kept] = getDetails(db, [keep]);
  if (!kept) refuse('not-found', 'The photo to keep is no longer in the library.');
  const others = getDetails(db, [...new Set(trash)]);
  if (basis !== 'identical') {
    // A file that was overwritten and indexed again agrees with its hash, but is not what the user judged.
    const changed = [kept, ...others].find(({ id, hash }) => (basis.hashes.get(id) ?? hash) !== hash);
    if (changed) refuse('conflict', `${changed.name} has changed since it was compared.`);
  } else if (others.some(({ hash }) => hash !== kept.hash)) {
    refuse('conflict', `${kept.name} is no longer identical to the others in its group.`);
  }
  const motions = motionHashes(db, [keep, ...trash]);
  const { results: toTrash, failures } = await eachPhoto(others, async (other) => {
    await checkUnchanged(context, other);
    if (other.hash !== kept.hash) await checkOnePage(context, other);
    if (basis === 'identical' && hasOwnMotion(motions, other.id, keep))
      throw new Error(`It is a Live Photo, and ${kept.name} does not have its movie.`);
    await checkMovies(context, other, kept);
    return other;
  });
  // Last, since reading the others can take long enough for the kept file to change.
  await checkKept(context, kept, others);

  // A similar shot is another photo: its one star and its "Blurry" say nothing about the kept one.
  const isSamePhoto = ({ id, hash }: GroupPhoto) =>
    hash === kept.hash || (basis !== 'identical' && basis.copies.get(id)?.has(keep));
  // The marks go first, so that no crash can lose them.
  history.edit(['marks'], () => {
    for (const { id } of toTrash.filter(isSamePhoto)) inheritFromDuplicate(db, id, keep);
    keepTogether(db, [keep, ...alsoKeep]);
    return { changed: toTrash.length, label: `Kept ${kept.name}, with the marks of its duplicates` };
  });
  const ids = toTrash.map(({ id }) => id);
  const outcome = await trashPhotos(context, stacksToRemove(db, ids, ['live']));
  return { ...outcome, failures: [...failures, ...outcome.failures] };
}

/** A group that cannot be settled is reported, and stops nothing. Cancelling leaves no group half settled. */
export async function resolveExact(context: EngineContext, groups: Resolution[], task: RunningTask): Promise<Trashed> {
  const total: Trashed = { trashed: 0, failures: [] };
  const settleGroup = async (group: Resolution) => {
    const { trashed, videos, failures } = await resolve(context, group, 'identical').catch((error): Trashed => {
      if (!(error instanceof Refusal)) throw error;
      return {
        trashed: 0,
        failures: getDetails(context.db, group.trash).map(({ path }) => ({ path, reason: error.reason })),
      };
    });
    total.trashed += trashed;
    if (videos) total.videos = (total.videos ?? 0) + videos;
    total.failures.push(...failures);
  };
  await eachStep(groups, settleGroup, { task });
  return total;
}
