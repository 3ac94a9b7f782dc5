import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { LicenceNotice } from '../../src/shared/notices.ts';

/** Paths are from the project's root, where the build runs. */
export const read = (...path: string[]) => readFileSync(join(...path), 'utf8');

/** `folder` is such as `node_modules/sharp`. */
export function packageNotice(folder: string): LicenceNotice {
  const { name, version, license, repository } = JSON.parse(read(folder, 'package.json'));
  const text = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
    .map((file) => read(folder, file.name).trim())
    .join('\n\n');
  const source = (repository?.url ?? repository)
    ?.replace(/^git\+|\.git$/g, '')
    .replace(/^(git|ssh):\/\/(git@)?/, 'https://')
    .replace(/^(github:|git@github\.com:)?(?=[\w.-]+\/[\w.-]+$)/, 'https://github.com/');
  return { name, version, licence: license ?? 'Own terms', source, text, standardLicences: text ? [] : [license] };
}

/** The folders of the production dependencies, however deep, that are installed for this system. */
export function installedPackages(): string[] {
  const packages: Record<string, { dev?: boolean }> = JSON.parse(read('package-lock.json')).packages;
  return Object.keys(packages).filter((folder) => folder && !packages[folder].dev && existsSync(folder));
}
