// A tag's path names its levels, with `/` between them: `Places/Rome`.

/** Every level is a tag with a path of its own, so without these limits the cost of one keyword grows with its square. */
export const MAX_TAG_DEPTH = 32;
export const MAX_TAG_LENGTH = 1000;

/** Stands for a slash inside a name. */
const INNER_SLASH = '∕';

function namesOf(path: string): string[] {
  return path
    .normalize('NFC')
    .split('/')
    .map((name) => name.replace(/\p{Cc}+/gu, ' ').trim())
    .filter(Boolean);
}

/** Says which limit a path is past, if any. */
export function exceededTagLimit(path: string): string | undefined {
  const names = namesOf(path);
  if (names.length > MAX_TAG_DEPTH) return `A tag can be nested at most ${MAX_TAG_DEPTH} levels deep.`;
  if (names.join('/').length > MAX_TAG_LENGTH) return `A tag can have at most ${MAX_TAG_LENGTH} characters.`;
}

/**
 * The path that a keyword has as a tag, which is empty if it has no name. Levels past the deepest join its name, and a
 * path that is too long ends in an ellipsis.
 */
export function tidyTagPath(keyword: string): string {
  const names = namesOf(keyword);
  const path = [...names.splice(0, MAX_TAG_DEPTH - 1), names.join(INNER_SLASH)].filter(Boolean).join('/');
  return path.length > MAX_TAG_LENGTH ? `${path.slice(0, MAX_TAG_LENGTH - 1).replace(/\p{Cs}$/u, '')}…` : path;
}

/**
 * Unicode's full case folding, which JavaScript lacks: the way through capitals equates ß with ss.
 * Turkish ı is a letter of its own, and İ is the capital of i.
 */
export function foldCase(text: string): string {
  return text
    .normalize('NFD')
    .toLowerCase()
    .replace(/[^ı]+/g, (letters) => letters.toUpperCase().toLowerCase())
    .replaceAll('ς', 'σ')
    .replaceAll('i\u0307', 'i');
}

/** Two paths or keywords name the same tag when their keys are equal. Libraries store it, so a change needs a migration. */
export function tagKey(path: string): string {
  return foldCase(tidyTagPath(path));
}
