// Apple's maker note: a signature, and a big-endian TIFF directory whose offsets count from the note's start.
const SIGNATURE = 'Apple iOS\0';
const DIRECTORY_AT = 14;
const ENTRY_BYTES = 12;
const CONTENT_IDENTIFIER = 0x11;

/** What the still of a Live Photo shares with its movie. */
export function contentIdIn(note: Buffer): string | undefined {
  if (note.length < DIRECTORY_AT + 2 || note.toString('latin1', 0, SIGNATURE.length) !== SIGNATURE) return undefined;
  const end = Math.min(note.length, DIRECTORY_AT + 2 + ENTRY_BYTES * note.readUInt16BE(DIRECTORY_AT));
  for (let at = DIRECTORY_AT + 2; at + ENTRY_BYTES <= end; at += ENTRY_BYTES) {
    if (note.readUInt16BE(at) !== CONTENT_IDENTIFIER) continue;
    const [length, start] = [note.readUInt32BE(at + 4), note.readUInt32BE(at + 8)];
    return /^[\w-]{8,}/.exec(note.subarray(start, start + length).toString('latin1'))?.[0];
  }
  return undefined;
}
