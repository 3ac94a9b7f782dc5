// Which files lie beside a picture for its sake, and what they are called once it has another name.
import { extname } from 'node:path';
import { nameKey } from '../../../../shared/namePattern.ts';
import { isSidecarName, isUnreadSidecarName, sidecarFinder, stemOf, typeOfName } from '../../../media/fileNames.ts';

const isJson = (name: string) => /\.json$/i.test(name);
const isSidecar = (name: string) => isSidecarName(name) || isUnreadSidecarName(name);
const continues = (name: string, start: string) => nameKey(name.slice(0, start.length + 1)) === nameKey(`${start}.`);

/** What a sidecar is named after: `a` for `a.xmp`, and `a.jpg` for `a.jpg.xmp`. Undefined for another file. */
export function subjectOf(name: string): string | undefined {
  return isSidecar(name) ? stemOf(name).replace(/\.supplemental-metadata$/i, '') : undefined;
}

/** As `sidecarFinder`, with the sidecars of other programs that Tessera does not read. */
export function allSidecarsFinder(names: string[]): (pictureName: string) => string[] {
  const findRead = sidecarFinder(names);
  const unread = Map.groupBy(names.filter(isUnreadSidecarName), (name) => nameKey(stemOf(name)));
  const unreadOf = (subject: string) => unread.get(nameKey(subject)) ?? [];
  return (name) => [...findRead(name), ...(unread.size > 0 ? [...unreadOf(stemOf(name)), ...unreadOf(name)] : [])];
}

/** Tells one picture's sidecars apart, whatever the picture is called. */
export function kindOfSidecar(sidecar: string, picture: string): string {
  return `${!isJson(sidecar) && continues(sidecar, picture) ? 'whole' : ''}${extname(sidecar).toLowerCase()}`;
}

export const isSidecarOf = (sidecar: string, picture: string) => allSidecarsFinder([sidecar])(picture).length > 0;

/** Takeout clips and numbers its names in its own way, so one that no longer fits gives way to the plain form. */
export function sidecarNameAfter(sidecar: string, oldName: string, newName: string): string {
  if (oldName === newName) return sidecar;
  const inStep = continues(sidecar, oldName)
    ? newName + sidecar.slice(oldName.length)
    : (isJson(sidecar) ? newName : stemOf(newName)) + extname(sidecar);
  return isJson(sidecar) && !isSidecarOf(inStep, newName) ? `${newName}.json` : inStep;
}

/** The name without extensions that a picture shares with its RAW and its sidecars, folded. */
export function stemKeyOf(name: string): string {
  const subject = subjectOf(name);
  return nameKey(subject !== undefined && !typeOfName(subject) ? subject : stemOf(subject ?? name));
}
