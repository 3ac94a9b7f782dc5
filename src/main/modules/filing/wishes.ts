// The names and folders that a renaming, a move or an undo asks for.
import { extname } from 'node:path';
import type { RenamePreview } from '../../../shared/contract/filing.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { expandPattern, nameError, patternError } from '../../../shared/namePattern.ts';
import { sortKeyOf } from '../../library/photos.ts';
import { pathOf } from '../../library/subpaths.ts';
import { stemOf } from '../../media/fileNames.ts';
import { haveSameBytes, statOf } from './files.ts';
import type { Listings } from './listings.ts';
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

export const moveWishes = (shots: Shot[], to: Directory): Wish[] =>
  shots.map((shot) => ({ shot, targets: shot.pictures.map(({ at }) => named(to, at.name)) }));

const leadOf = (shot: Shot) => shot.pictures[0].at;

function byDate(a: Shot, b: Shot): number {
  if (a.takenAt !== b.takenAt) return a.takenAt < b.takenAt ? -1 : 1;
  const [first, second] = [sortKeyOf(leadOf(a).name), sortKeyOf(leadOf(b).name)];
  return first < second ? -1 : Number(first > second);
}

/** Fails if the pattern, or any name that it gives, is refused. */
export function planRenaming(shots: Shot[], { pattern, order }: Renaming, listings: Listings): Planned[] {
  const problem = patternError(pattern);
  if (problem) throw new TesseraError('invalid-input', problem);
  const wishes = (order === 'date' ? shots.toSorted(byDate) : shots).map((shot, index) => {
    const name = stemOf(leadOf(shot).name);
    const stem = expandPattern(pattern, { takenAt: shot.takenAt, name, n: index + 1, total: shots.length });
    return { shot, targets: shot.pictures.map(({ at }) => named(at, nameAfter(at.name, name, stem))) };
  });
  const planned = plan(wishes, listings.takenNames());
  for (const transfer of planned.flatMap(({ transfers }) => transfers)) {
    const error = staysPut(transfer) ? undefined : nameError(transfer.to.name);
    if (error) throw new TesseraError('invalid-input', `“${transfer.from.name}” cannot be renamed so. ${error}`);
  }
  return planned;
}

export function previewOf(planned: Planned[], limit: number): Omit<RenamePreview, 'failures'> {
  const photosIn = (some: Planned[]) => some.reduce((sum, { shot }) => sum + shot.photos, 0);
  const changing = planned.filter(({ transfers }) => !transfers.every(staysPut));
  return {
    rows: planned.slice(0, limit).map(({ shot, number, transfers: [lead, ...along] }) => ({
      id: shot.pictures[0].photoId as number,
      from: leadOf(shot).name,
      to: (lead?.to ?? leadOf(shot)).name,
      isNumbered: number > 1,
      along: along.map(({ to }) => to.name),
    })),
    total: planned.length,
    changed: photosIn(changing),
    numbered: photosIn(changing.filter(({ number }) => number > 1)),
  };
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
