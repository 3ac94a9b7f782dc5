// The names and folders that a renaming, a move or an undo asks for.
import { extname } from 'node:path';
import { TesseraError } from '../../../shared/errors.ts';
import { expandPattern, nameError, patternError } from '../../../shared/namePattern.ts';
import { sortKeyOf } from '../../library/photos.ts';
import { pathOf } from '../../library/subpaths.ts';
import { stemOf } from '../../media/fileNames.ts';
import { haveSameBytes, statOf } from './files.ts';
import type { Listings } from './listings.ts';
import { mapPaced } from './naming/paced.ts';
import { nameAfter, type Planned, plan, staysPut } from './naming/plan.ts';
import {
  type Directory,
  type FileAt,
  named,
  type Origin,
  type Picture,
  type Shot,
  type Target,
  type Wish,
} from './naming/shot.ts';
import { kindOfSidecar } from './naming/sidecarNames.ts';

export interface Renaming {
  pattern: string;
  order: 'given' | 'date';
}

export const moveWishes = (shots: Shot[], to: Directory): Promise<Wish[]> =>
  mapPaced(shots, (shot) => ({ shot, targets: shot.pictures.map(({ at }) => named(to, at.name)) }));

export const leadOf = (shot: Shot) => shot.pictures[0].at;

export const dateKeyOf = (shot: Shot) => ({ takenAt: shot.takenAt, sortKey: sortKeyOf(leadOf(shot).name) });

export function byDate(a: ReturnType<typeof dateKeyOf>, b: ReturnType<typeof dateKeyOf>): number {
  if (a.takenAt !== b.takenAt) return a.takenAt < b.takenAt ? -1 : 1;
  return a.sortKey < b.sortKey ? -1 : Number(a.sortKey > b.sortKey);
}

export function assertPattern(pattern: string): void {
  const problem = patternError(pattern);
  if (problem) throw new TesseraError('invalid-input', problem);
}

/** Fails if any name is refused. */
export async function planNames(
  shots: { shot: Shot; n: number }[],
  total: number,
  pattern: string,
  listings: Listings,
) {
  const wishes = await mapPaced(shots, ({ shot, n }) => {
    const name = stemOf(leadOf(shot).name);
    const stem = expandPattern(pattern, { takenAt: shot.takenAt, name, n, total });
    return { shot, targets: shot.pictures.map(({ at }) => named(at, nameAfter(at.name, name, stem))) };
  });
  const planned = await plan(wishes, listings.takenNames());
  await mapPaced(planned, ({ transfers }) => {
    for (const transfer of transfers) {
      const error = staysPut(transfer) ? undefined : nameError(transfer.to.name);
      if (error) throw new TesseraError('invalid-input', `“${transfer.from.name}” cannot be renamed so. ${error}`);
    }
  });
  return planned;
}

export async function planRenaming(
  shots: Shot[],
  { pattern, order }: Renaming,
  listings: Listings,
): Promise<Planned[]> {
  assertPattern(pattern);
  const keyed = await mapPaced(shots, (shot) => ({ shot, ...dateKeyOf(shot) }));
  const counted = (order === 'date' ? keyed.sort(byDate) : keyed).map(({ shot }, index) => ({ shot, n: index + 1 }));
  return planNames(counted, shots.length, pattern, listings);
}

/** A sidecar that was shared has stayed. Its copy goes if it is still the same, and else becomes the photo's own. */
function formerSidecars(picture: Picture, home: FileAt, origin: Origin): Target['sidecars'] {
  const formers = origin.sidecars.map(({ name, isShared }) => {
    const kind = kindOfSidecar(name, home.name);
    const copy = picture.sidecars.find((sidecar) => kindOfSidecar(sidecar.name, picture.at.name) === kind);
    const stayed = pathOf(named(home, name));
    if (!copy || !isShared || !statOf(stayed)) return [kind, { name }];
    const isThere = haveSameBytes(stayed, pathOf(named(picture.at, copy.name)));
    return [kind, isThere ? { name, isThere } : { name: home.name + extname(name) }];
  });
  return Object.fromEntries(formers);
}

/** Files that have joined a photo since it moved follow it back. */
export function returnWish(shot: Shot, homeOf: (picture: Picture) => [FileAt, Origin] | undefined): Wish {
  const guide = shot.pictures.find(homeOf) as Picture;
  const [guideHome] = homeOf(guide) as [FileAt, Origin];
  const targets = shot.pictures.map((picture) => {
    const known = homeOf(picture);
    if (known) return { ...known[0], sidecars: formerSidecars(picture, ...known) };
    return named(guideHome, nameAfter(picture.at.name, stemOf(guide.at.name), stemOf(guideHome.name)));
  });
  return { shot, targets, isReturn: true };
}
