const REASONS: Record<string, string> = {
  EACCES: 'Tessera is not allowed to open it. Check its permissions.',
  EPERM: 'Tessera is not allowed to open it. Check its permissions.',
  ENOENT: 'It does not exist.',
  ENOTDIR: 'It is not a folder.',
  EISDIR: 'It is a folder.',
  EEXIST: 'It already exists.',
  EROFS: 'The drive is read-only.',
  ENOSPC: 'The disk is full.',
  EFBIG: 'It is larger than the drive allows a file to be.',
  EBUSY: 'Another program has it locked.',
  EIO: 'The drive could not read it.',
  ELOOP: 'It is a link that leads back to itself.',
};

/** On macOS a file's own permissions give `EACCES`. A program started from a terminal has the terminal’s privacy permissions. */
const PRIVACY_DENIAL =
  'macOS does not let Tessera use it. In System Settings → Privacy & Security → Files & Folders, allow it for Tessera, or for the terminal that started it.';

/** Why a file or folder could not be used, as a sentence for people. */
export function reasonFor(error: unknown): string {
  const { code = '', message = String(error) } = error as { code?: string; message?: string };
  if (code === 'EPERM' && process.platform === 'darwin') return PRIVACY_DENIAL;
  return REASONS[code] ?? message;
}
