// A subpath leads from a watched folder to a directory in it, with `/` between names. The folder's own is empty.
// A nested tag's path has the same form.
import { isAbsolute, join, relative, sep } from 'node:path';

export function childOf(subpath: string, name: string): string {
  return subpath && name ? `${subpath}/${name}` : subpath + name;
}

export function parentOf(subpath: string): string {
  return subpath.slice(0, Math.max(0, subpath.lastIndexOf('/')));
}

export function lastNameOf(subpath: string): string {
  return subpath.slice(subpath.lastIndexOf('/') + 1);
}

/** Undefined when `path` lies outside `root`. */
export function subpathWithin(root: string, path: string): string | undefined {
  const names = relative(root, path);
  return names === '..' || names.startsWith(`..${sep}`) || isAbsolute(names) ? undefined : names.replaceAll(sep, '/');
}

/** A folder counts as inside itself. */
export const isInside = (outer: string, path: string) => subpathWithin(outer, path) !== undefined;

export const overlap = (a: string, b: string) => isInside(a, b) || isInside(b, a);

export interface Located {
  root: string;
  subpath: string;
  name: string;
}

export function pathOf({ root, subpath, name }: Located): string {
  return join(root, subpath, name);
}

/** SQL for "`column` is `ancestor` or lies below it". `0` follows `/`, and a range needs no escaping. */
export function isWithin(column: string, ancestor: string): string {
  return `(${ancestor} = '' OR ${column} = ${ancestor} OR (${column} > ${ancestor} || '/' AND ${column} < ${ancestor} || '0'))`;
}
