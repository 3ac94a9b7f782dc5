import { execFile } from 'node:child_process';
import { opendir, statfs } from 'node:fs/promises';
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

/** An unplugged drive leaves its mount point missing or empty. */
export async function stateOfFolder(path: string): Promise<'missing' | 'empty' | 'filled'> {
  try {
    for await (const { name } of await opendir(path)) if (!isIgnoredName(name)) return 'filled';
    return 'empty';
  } catch {
    return 'missing';
  }
}
