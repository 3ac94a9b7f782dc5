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

/** Why a file or folder could not be used, as a sentence for people. */
export function reasonFor(error: unknown): string {
  const { code = '', message = String(error) } = error as { code?: string; message?: string };
  return REASONS[code] ?? message;
}
