// Decides the name of every file before any is touched.
import { extname } from 'node:path';
import { nameKey, numberedName } from '../../../../shared/namePattern.ts';
import { freeName, resumedNumbers } from '../../../../shared/numbering.ts';
import { stemOf } from '../../../media/fileNames.ts';
import { mapPaced } from './paced.ts';
import { directoryKey, fileKey, named, type Picture, type Shot, type Transfer, type Wish } from './shot.ts';
import { isSidecarOf, kindOfSidecar, sidecarNameAfter } from './sidecarNames.ts';
import type { TakenNames } from './takenNames.ts';

export interface Planned extends Wish {
  /** Of the name: 1 unless it is taken. */
  number: number;
  transfers: Transfer[];
}

/** A file of a shot keeps what follows the name that they share: `a.NEF`, `a_HEVC.mov`, `a-edited.jpg`. */
export function nameAfter(name: string, oldStem: string, newStem: string): string {
  if (oldStem === newStem) return name;
  const isShared = nameKey(stemOf(name).slice(0, oldStem.length)) === nameKey(oldStem);
  return newStem + (isShared ? name.slice(oldStem.length) : extname(name));
}

function picturesTransfers({ shot, targets }: Wish, number: number): Transfer[] {
  const stem = stemOf(targets[0].name);
  const given = new Set<string>();
  return shot.pictures.map(({ at, photoId, origin }, index) => {
    const wanted = nameAfter(targets[index].name, stem, numberedName(stem, number));
    const withStem = (own: string) => named(targets[index], own + extname(wanted));
    const to = withStem(freeName(stemOf(wanted), (own) => !given.has(nameKey(fileKey(withStem(own))))));
    given.add(nameKey(fileKey(to)));
    return { from: at, to, photo: photoId === null ? undefined : { id: photoId, origin } };
  });
}

/** The pictures' first and in their order, then the sidecars'. */
function transfersOf(wish: Wish, number: number): Transfer[] {
  const pictures = picturesTransfers(wish, number);
  const uses = wish.shot.pictures.flatMap(({ at, sidecars }, index) =>
    sidecars.map(({ name, isShared }) => {
      const former = number === 1 ? wish.targets[index].sidecars?.[kindOfSidecar(name, at.name)] : undefined;
      const { to: picture } = pictures[index];
      const to = named(picture, former?.name ?? sidecarNameAfter(name, at.name, picture.name));
      return { from: named(at, name), to, isShared, former, picture };
    }),
  );
  const sidecars = [...Map.groupBy(uses, ({ from }) => fileKey(from)).values()].flatMap((all) => {
    const owners = all.some(({ former }) => former) ? all.filter(({ former }) => former) : all;
    // Pictures that no longer find one sidecar by one name get a copy each.
    const needed: typeof all = [];
    for (const use of owners) {
      const serves = ({ to }: typeof use) =>
        directoryKey(to) === directoryKey(use.to) && isSidecarOf(to.name, use.picture.name);
      if (!needed.some(serves)) needed.unshift(use);
    }
    return needed.map(({ from, to, isShared, former }, index) => ({
      from,
      to,
      keepsSource: isShared || index < needed.length - 1,
      isThere: former?.isThere,
    }));
  });
  return [...pictures, ...sidecars];
}

export const staysPut = ({ from, to }: Transfer) => fileKey(from) === fileKey(to);
const isFulfilled = ({ shot, targets }: Wish) =>
  shot.pictures.every(({ at }, index) => fileKey(at) === fileKey(targets[index]));

/** Gives each wish the lowest number whose names are free in all of `taken`, and takes them in the first. */
export function numberer(...taken: TakenNames[]): (wish: Wish) => Planned {
  const numbersFor = resumedNumbers();
  return (wish) => {
    let transfers: Transfer[] = [];
    const number = numbersFor(wish.targets.map(fileKey).join()).find((number) => {
      transfers = transfersOf(wish, number);
      return taken.every((names) => names.areFree(transfers, wish));
    }) as number;
    for (const [index, { to }] of transfers.entries()) taken[0].add(to, wish.shot.pictures[index]?.capturedAt);
    return { ...wish, number, transfers };
  };
}

/** The names of files that leave are free for others. A photo that has the name that it wants keeps it. */
export async function plan(wishes: Wish[], taken: TakenNames): Promise<Planned[]> {
  await mapPaced(wishes, (wish) => {
    for (const { at, sidecars } of isFulfilled(wish) ? [] : wish.shot.pictures) {
      taken.remove(at);
      for (const { name, isShared } of sidecars) if (!isShared) taken.remove(named(at, name));
    }
  });
  const withNumber = numberer(taken);
  return mapPaced(wishes, (wish) => (isFulfilled(wish) ? { ...wish, number: 1, transfers: [] } : withNumber(wish)));
}

/** The shot once its transfers have been made. */
export function shotAfter({ shot, transfers }: Planned): Shot {
  const sidecars = transfers.slice(shot.pictures.length).map(({ to }) => to);
  const moved = (picture: Picture, index: number): Picture => {
    const at = transfers[index].to;
    const own = sidecars.filter((each) => directoryKey(each) === directoryKey(at) && isSidecarOf(each.name, at.name));
    return { ...picture, at, sidecars: own.map(({ name }) => ({ name, isShared: false })) };
  };
  return { ...shot, pictures: shot.pictures.map(moved) };
}
