// What the user's choices come to: the shots to copy and the name that each should get, or why they cannot be used.

import { existsSync, statSync } from 'node:fs';
import { dirname, posix, resolve } from 'node:path';
import type { CheckedInput } from '../../../shared/contract/index.ts';
import type { IngestChoices, IngestPreview } from '../../../shared/contract/ingest.ts';
import { expandPattern, nameError, patternError } from '../../../shared/namePattern.ts';
import { realPathOfExistingPart } from '../../disk/realPath.ts';
import { isIgnoredName } from '../../indexing/scanning/ignored.ts';
import type { Db } from '../../library/db.ts';
import { listRoots, type Root, rootsAround } from '../../library/folders.ts';
import { isInside, overlap } from '../../library/subpaths.ts';
import type { EngineContext } from '../context.ts';
import { keyOf, type SurveyedShot, type SurveyedSource } from './survey.ts';

export type IngestRequest = CheckedInput<'ingest.preview'>;
type Problems = IngestPreview['problems'];

export interface NamedShot {
  shot: SurveyedShot;
  /** From the destination, with `/` between folders and without an extension. */
  subpath: string;
}

/** These differ from photo to photo, so they are meant for files and not for folders. */
const NAMES_FILES = /\{(name|time|n(:\d)?)\}[^/]*$/;

/** Its photos then count as in the library, though they have been copied nowhere. */
export const isWatched = (db: Db, source: string) => listRoots(db).some(({ path }) => overlap(path, source));

export function withRealPaths<Request extends IngestRequest>(request: Request): Request {
  const real = (path: string) => realPathOfExistingPart(resolve(path));
  const { source, to, secondCopy } = request;
  return { ...request, source: real(source), to: real(to), secondCopy: secondCopy && real(secondCopy) };
}

export const nearestExisting = (path: string): string =>
  existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));

/** A folder that has never held a photo may count as offline merely for being empty. */
function isAway(db: Db, { id, path, online }: Root): boolean {
  const hasPhotos = () => db.value('SELECT 1 FROM visible_photos WHERE folder_id = ?', id) !== undefined;
  return !existsSync(dirname(path)) || (!online && hasPhotos());
}

function folderProblem({ db, libraryPaths }: EngineContext, folder: string, source: string): string | undefined {
  if (isInside(source, folder)) return `${folder} is in the source, which an import never changes.`;
  if (isInside(folder, source)) return `${folder} holds the source. Choose a folder apart from it.`;
  if (isInside(libraryPaths.folder, folder)) return `${folder} is where Tessera keeps its own library.`;
  const existing = nearestExisting(folder);
  if (statSync(existing, { throwIfNoEntry: false })?.isFile()) return `${existing} is not a folder.`;
  // Making it anew would put the photos on the system's disk, where the drive hides them once it is back.
  if (rootsAround(db, folder).some(({ root }) => isAway(db, root))) return `The drive with ${folder} is not connected.`;
}

function secondCopyProblem(context: EngineContext, { source, to, secondCopy }: IngestRequest): string | undefined {
  if (!secondCopy) return undefined;
  if (overlap(secondCopy, to) || rootsAround(context.db, secondCopy).length > 0)
    return 'The second copy must lie apart from the library’s folders, or every photo would show twice.';
  return folderProblem(context, secondCopy, source);
}

function folderPatternProblem({ pattern, rename }: IngestChoices): string | undefined {
  const hidden = pattern.split('/').find(isIgnoredName);
  if (rename !== undefined && NAMES_FILES.test(pattern))
    return 'This pattern names the files too, so they cannot also be renamed.';
  return (
    patternError(pattern, { folders: true }) ?? (hidden && `Tessera does not look into folders named “${hidden}”.`)
  );
}

/** What can be told without looking at the source. */
export function problemsOf(context: EngineContext, request: IngestRequest): Problems {
  return {
    to: folderProblem(context, request.to, request.source),
    pattern: folderPatternProblem(request),
    rename: request.rename === undefined ? undefined : patternError(request.rename),
    secondCopy: secondCopyProblem(context, request),
  };
}

/** Undefined for a shot that is simply new. */
export function historyOf({ fresh, whereabouts }: SurveyedShot) {
  const all = fresh.map((photo) => whereabouts.get(photo));
  const [first] = all;
  return first?.state !== 'present' && all.every(Boolean) ? first : undefined;
}

export function nameShots(
  { shots }: SurveyedSource,
  request: IngestRequest,
): { named: NamedShot[]; problems: Problems } {
  const { to, pattern, rename = '{name}' } = request;
  const only = request.only && new Set(request.only);
  function isChosen(shot: SurveyedShot): boolean {
    if (shot.fresh.length === 0) return false;
    if (only) return only.has(keyOf(shot));
    const history = historyOf(shot);
    // What the destination itself lacks is not away with a drive, but lost.
    return history?.state !== 'offline' || overlap(history.root, to);
  }

  const field = NAMES_FILES.test(pattern) ? 'pattern' : 'rename';
  const whole = field === 'pattern' ? pattern : `${pattern}/${rename}`;
  // An import that goes on from one that was cut off also goes on with its numbers.
  const counted = shots.filter((shot) => shot.isResumed || isChosen(shot));
  const named = counted.flatMap((shot, index) => {
    const facts = { takenAt: shot.takenAt, name: shot.name, n: index + 1, total: counted.length };
    return isChosen(shot) ? { shot, subpath: expandPattern(whole, facts) } : [];
  });

  for (const { shot, subpath } of named) {
    // A file may always keep its name.
    const keepsName = posix.basename(subpath) === shot.name;
    const made = keepsName ? subpath.split('/').slice(0, -1) : `${subpath}${shot.fresh[0].ending}`.split('/');
    const error = made.map(nameError).find(Boolean);
    if (error) return { named, problems: { [field]: `For “${shot.name}${shot.fresh[0].ending}”: ${error}` } };
  }
  return { named, problems: {} };
}

/** The path without an extension of the part of a shot that the destination has already, which the rest should join. */
export function partnerIn(to: string, { whereabouts }: SurveyedShot): string | undefined {
  for (const [{ ending }, found] of whereabouts) {
    if (found.state === 'present' && isInside(to, found.path) && found.path.endsWith(ending))
      return found.path.slice(0, -ending.length);
  }
}
