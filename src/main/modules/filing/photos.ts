// Renames and moves photos, and puts them back.
import type { FileFailure } from '../../../shared/contract/files.ts';
import type { FolderRef } from '../../../shared/contract/filing.ts';
import { toErrorData } from '../../../shared/errors.ts';
import { countedItems } from '../../../shared/plural.ts';
import { filesOfPhotos } from '../../library/files.ts';
import { listRoots } from '../../library/folders.ts';
import { pathOf } from '../../library/subpaths.ts';
import type { EngineContext, RunningTask } from '../context.ts';
import {
  assertConnected,
  destinationAt,
  directoryAt,
  makeDirectory,
  missingUpTo,
  nameOfDirectory,
  pathOfDirectory,
  removeIfEmpty,
} from './directories.ts';
import type { Listings } from './listings.ts';
import { PhotoMover } from './movePhotos.ts';
import { mapPaced } from './naming/paced.ts';
import {
  type Directory,
  directoryKey,
  type FileAt,
  named,
  type Origin,
  type Picture,
  type Wish,
} from './naming/shot.ts';
import { allShots } from './parts.ts';
import { announceMoves, forgetDirectory, type LastMove, lastMoves } from './records.ts';
import type { Outcome } from './undoable.ts';
import { moveWishes, planRenaming, type Renaming, returnWish } from './wishes.ts';

function removeEmptied({ db }: EngineContext, directories: Directory[]): void {
  for (const directory of directories.toReversed()) {
    if (!removeIfEmpty(pathOfDirectory(directory))) continue;
    db.write([], () => {
      forgetDirectory(db, directory);
      announceMoves(db);
    });
  }
}

/** Makes the folders that the wishes lead to, which go again with an undo. */
async function fulfil(
  context: EngineContext,
  task: RunningTask,
  wishes: Wish[],
  { listings, failures }: { listings: Listings; failures: FileFailure[] },
  label: (items: string) => string,
): Promise<Outcome> {
  const made: Directory[] = [];
  const directories = new Map<string, Directory>();
  await mapPaced(wishes, ({ targets }) => targets.map((to) => directories.set(directoryKey(to), to)));
  for (const directory of directories.values()) {
    for (const missing of missingUpTo(directory)) {
      makeDirectory(missing);
      made.push(missing);
    }
  }
  const mover = new PhotoMover(context, task);
  await mover.move(wishes, listings);
  if (mover.changed === 0) removeEmptied(context, made);
  const moves = lastMoves(context.db, mover.run);
  return {
    changed: mover.changed,
    label: label(countedItems(mover.changed, mover.changedVideos)),
    failures: [...failures, ...mover.failures],
    reverse: (undoing) => putBack(context, undoing, moves, made),
  };
}

export async function renamePhotos(context: EngineContext, task: RunningTask, ids: number[], renaming: Renaming) {
  const { shots, ...found } = await allShots(context.db, ids);
  const wishes = await planRenaming(shots, renaming, found.listings);
  return fulfil(context, task, wishes, found, (items) => `Renamed ${items}`);
}

export async function movePhotos(context: EngineContext, task: RunningTask, ids: number[], to: FolderRef) {
  const directory = await destinationAt(context, to);
  const { shots, ...found } = await allShots(context.db, ids);
  const wishes = await moveWishes(shots, directory);
  return fulfil(context, task, wishes, found, (items) => `Moved ${items} to “${nameOfDirectory(directory)}”`);
}

/** Those that are still where they were put, and whose former folder is still watched. */
function stillInPlace({ db }: EngineContext, moves: LastMove[]): LastMove[] {
  const ids = moves.map(({ photoId }) => photoId);
  const paths = new Map(filesOfPhotos(db, ids).map((file) => [file.photoId, pathOf(file)]));
  const watched = new Set(listRoots(db).map(({ id }) => id));
  return moves.filter(({ photoId, path, origin }) => paths.get(photoId) === path && watched.has(origin.folderId));
}

/** What could not go back, as to a drive that is away, remains to be undone. `made` are removed once they are empty. */
export async function putBack(
  context: EngineContext,
  task: RunningTask,
  moves: LastMove[],
  made: Directory[] = [],
): Promise<Outcome> {
  const { db } = context;
  const movable = stillInPlace(context, moves);
  const isMovable = new Set(movable);
  const failures = moves.flatMap((move) =>
    isMovable.has(move)
      ? []
      : { path: move.path, reason: 'It has been moved or deleted since, or its folder removed.' },
  );
  const homes = new Map<number | null, [FileAt, Origin]>();
  for (const group of Map.groupBy(movable, ({ origin }) => directoryKey(origin)).values()) {
    const directory = directoryAt(db, { id: group[0].origin.folderId, subpath: group[0].origin.subpath });
    try {
      await assertConnected(context, directory);
      for (const { photoId, origin } of group) homes.set(photoId, [named(directory, origin.name), origin]);
    } catch (error) {
      for (const { path } of group) failures.push({ path, reason: toErrorData(error).message });
    }
  }
  const { listings, ...gathered } = await allShots(db, [...homes.keys()] as number[]);
  const wishes = await mapPaced(gathered.shots, (shot) =>
    returnWish(shot, ({ photoId }: Picture) => homes.get(photoId)),
  );
  const found = { listings, failures: [...failures, ...gathered.failures] };
  const outcome = await fulfil(context, task, wishes, found, (items) => `Put back ${items}`);

  const hasStopped = outcome.failures.length > failures.length || homes.size < movable.length || task.signal.aborted;
  const left = hasStopped ? stillInPlace(context, movable) : [];
  if (left.length === 0) removeEmptied(context, made);
  return {
    ...outcome,
    rest: left.length > 0 ? (again) => putBack(context, again, left, made) : undefined,
  };
}
