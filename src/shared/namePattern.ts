// The patterns that name files when they are renamed, imported or exported. A pattern never holds the extension.

/** What a pattern is filled with, for one photo. */
export interface NameFacts {
  /** Wall-clock time, as `2024-06-01T14:03:00`. */
  takenAt: string;
  /** The file's present name, without its extension. */
  name: string;
  /** Its position among `total` photos, from 1. */
  n: number;
  total: number;
}

const FIELDS = {
  date: ({ takenAt }) => takenAt.slice(0, 10),
  time: ({ takenAt }) => takenAt.slice(11, 19).replaceAll(':', '-'),
  name: ({ name }) => name,
  // Padded, so that programs which sort by letters keep the order.
  n: ({ n, total }, digits) => String(n).padStart(digits ?? String(total).length, '0'),
  year: ({ takenAt }) => takenAt.slice(0, 4),
  month: ({ takenAt }) => takenAt.slice(5, 7),
  day: ({ takenAt }) => takenAt.slice(8, 10),
} satisfies Record<string, (facts: NameFacts, digits?: number) => string>;

type Field = keyof typeof FIELDS;

const FIELD = new RegExp(String.raw`\{(${Object.keys(FIELDS).join('|')})(?:(?<=\{n):([1-9]))?\}`, 'g');
const FORBIDDEN_SIGN = /[<>:"/\\|?*\p{Cc}\p{Cs}]/u;
const DEVICE_NAME = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)/i;
/** Of most file systems. Windows counts UTF-16 units, of which a name never has more. */
const MAX_NAME_BYTES = 255;
const EXAMPLE: NameFacts = { takenAt: '2024-06-01T14:03:00', name: 'photo', n: 1, total: 1 };

const bytesOf = (text: string) => new TextEncoder().encode(text).length;

/** Says why a file or folder cannot have this name on every system, if it cannot. */
export function nameError(name: string): string | undefined {
  const sign = FORBIDDEN_SIGN.exec(name)?.[0];
  if (name.trim() === '') return 'A name cannot be empty.';
  if (sign && /\p{C}/u.test(sign)) return 'A name cannot hold a control character, such as a tab.';
  if (sign) return `A name cannot hold “${sign}”, which Windows forbids.`;
  if (name.startsWith('.')) return 'A name cannot begin with a dot, which would hide it.';
  if (/[. ]$/.test(name)) return 'A name cannot end in a dot or a space, which Windows forbids.';
  if (DEVICE_NAME.test(name)) return `Windows keeps the name “${name.split('.')[0]}” for a device.`;
  if (bytesOf(name) > MAX_NAME_BYTES) return `A name cannot be longer than ${MAX_NAME_BYTES} bytes.`;
}

/** Leaves room for a number, an extension and a sidecar's. */
const MAX_PORTABLE_BYTES = MAX_NAME_BYTES - 35;

/** The nearest name to a text that every system allows. */
export function portableName(text: string): string {
  const signs = [...text.trim()].slice(0, MAX_PORTABLE_BYTES).map((sign) => (FORBIDDEN_SIGN.test(sign) ? '_' : sign));
  while (bytesOf(signs.join('')) > MAX_PORTABLE_BYTES) signs.pop();
  const name = signs.join('').replace(/^\.|[. ]$/g, '_');
  return name === '' || DEVICE_NAME.test(name) ? `_${name}` : name;
}

/** Gives a name without its extension, after folders with `/` between them if the pattern has any. */
export function expandPattern(pattern: string, facts: NameFacts): string {
  return pattern.replace(FIELD, (_, field: Field, digits?: string) =>
    FIELDS[field](facts, digits ? Number(digits) : undefined),
  );
}

/**
 * Says why a pattern cannot be used, if it cannot. With `folders`, a `/` leads into a subfolder. What `{name}` brings
 * is not known here: check the result with `nameError`.
 */
export function patternError(pattern: string, { folders = false } = {}): string | undefined {
  if (pattern.trim() === '') return 'A pattern cannot be empty.';
  const example = expandPattern(pattern, EXAMPLE);
  const unknown = /\{[^{}]*\}|[{}]/.exec(example)?.[0];
  if (unknown) {
    const known = Object.keys(FIELDS).map((field) => `{${field}}`);
    return `“${unknown}” is not a field. The fields are ${known.join(', ')}.`;
  }
  const names = example.split(/[/\\]/);
  if (names.includes('..') || /^([/\\]|[a-z]:[/\\])/i.test(example)) return 'A pattern cannot lead out of the folder.';
  if (!folders && names.length > 1) return 'A pattern cannot hold “/” or “\\”, which would lead out of the folder.';
  return example.split('/').map(nameError).find(Boolean);
}

/** For a name without its extension that is taken: `beach`, `beach (2)`, `beach (3)`. */
export const numberedName = (name: string, number: number) => (number === 1 ? name : `${name} (${number})`);

/** Equal for names that macOS or Windows would take for one. */
export const nameKey = (name: string) => name.normalize('NFC').toLowerCase();
