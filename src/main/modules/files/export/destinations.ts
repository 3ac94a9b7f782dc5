// Where an export's files go: into a folder that may hold others, or into a new one that appears only when it is whole.
import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, extname, join } from 'node:path';
import { numberedName } from '../../../../shared/namePattern.ts';
import { freeName } from '../../../../shared/numbering.ts';
import { makeFolder } from '../../../disk/makeFolder.ts';
import { writeNewFile } from '../../../disk/newFile.ts';
import { renameWithRetries } from '../../../disk/rename.ts';
import { removeTemporary, temporaryPathIn } from '../../../disk/temporaryFiles.ts';
import { fillVerified } from '../../../disk/verifiedCopy.ts';
import { stemOf } from '../../../media/fileNames.ts';

/** The path of a file to copy, or a function that makes a file at the path that it is given. */
export type Content = string | ((path: string) => Promise<unknown>);

/** Names have `/` between their folders. */
export interface Destination {
  isTaken(name: string): boolean;
  /** Gives where the file went. One that fails leaves nothing. */
  add(name: string, content: Content): Promise<string>;
}

export const numberedPaths = (path: string) => (number: number) => numberedName(stemOf(path), number) + extname(path);

/** `beforeWriting` is told each folder in which a hidden file is about to be filled. */
export function folderDestination(folder: string, beforeWriting?: (folder: string) => void): Destination {
  return {
    isTaken: (name) => existsSync(join(folder, name)),
    async add(name, content) {
      const path = join(folder, name);
      if (!existsSync(folder)) throw new Error('The folder that it was going to has gone. Is its drive connected?');
      makeFolder(dirname(path));
      beforeWriting?.(dirname(path));
      const write = async (temporary: string) =>
        void (await (typeof content === 'string' ? fillVerified(content, temporary) : content(temporary)));
      return writeNewFile(path, write, numberedPaths(path));
    },
  };
}

/** Has `fill` write into a hidden folder, which then takes the first free number of `path`. Returns that. */
export async function writeNewFolder(path: string, fill: (destination: Destination) => Promise<void>): Promise<string> {
  const hidden = temporaryPathIn(dirname(path));
  try {
    await mkdir(hidden);
    await fill(folderDestination(hidden));
    const free = freeName(path, (each) => !existsSync(each));
    await renameWithRetries(hidden, free);
    return free;
  } finally {
    await removeTemporary(hidden);
  }
}
