import { execFile } from 'node:child_process';
import { opendir, stat, statfs } from 'node:fs/promises';
import { promisify } from 'node:util';
import { isIgnoredName } from './ignored.ts';

/** Linux's numbers for NFS, SMB, CIFS, SMB2, 9P and Ceph. */
const NETWORK_TYPES = new Set([0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x01021997, 0x00c36400]);
const FUSE_TYPE = 0x65735546;

export interface Drive {
  /** Changes made from another machine send no events. */
  remote: boolean;
  /** Whether a file without blocks is a cloud placeholder. Some file systems report none for real files. */
  countsBlocks: boolean;
}

/** macOS has no fixed numbers for its file systems, but `df -l` lists only local ones. */
async function isRemoteOnMac(path: string): Promise<boolean> {
  if (process.platform !== 'darwin' || !path.startsWith('/Volumes/')) return false;
  const { stdout } = await promisify(execFile)('df', ['-l', path]).catch(() => ({ stdout: '' }));
  return !stdout.includes('/dev/');
}

export async function driveOf(path: string): Promise<Drive> {
  const type = (await statfs(path).catch(() => undefined))?.type ?? 0;
  const remote = NETWORK_TYPES.has(type) || path.startsWith('\\\\') || (await isRemoteOnMac(path));
  return { remote, countsBlocks: !remote && type !== FUSE_TYPE };
}

export interface FolderState {
  /** An unplugged drive leaves its mount point missing or empty. A `denied` folder is there, but may not be read. */
  contents: 'missing' | 'denied' | 'empty' | 'filled';
  /** Tells the directory from another that comes to have its path. Null where nothing does, as for the root of a card. */
  identity: string | null;
}

/** Many file systems give their root one of these inodes. */
const MAX_ROOT_INODE = 2;

export async function stateOfFolder(path: string): Promise<FolderState> {
  try {
    const { dev, ino, birthtimeMs } = await stat(path);
    // A drive's number can change with each mount, so it counts only where there is no birth time.
    const identity = birthtimeMs > 0 ? `${ino}@${birthtimeMs}` : ino > MAX_ROOT_INODE ? `${dev}:${ino}` : null;
    for await (const { name } of await opendir(path)) if (!isIgnoredName(name)) return { contents: 'filled', identity };
    return { contents: 'empty', identity };
  } catch (error) {
    const isDenied = ['EACCES', 'EPERM'].includes((error as NodeJS.ErrnoException).code ?? '');
    return { contents: isDenied ? 'denied' : 'missing', identity: null };
  }
}
