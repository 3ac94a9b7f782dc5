import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { typeOfName } from '../../src/main/media/fileNames.ts';

/** Every file below the folder with the name of a photo, in a fixed order. */
export function photoFilesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && typeOfName(entry.name))
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
}
