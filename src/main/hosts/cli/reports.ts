// Answers that several commands give.

import { HOW_TO_LEAVE_APPLE_PHOTOS, WHY_APPLE_LIBRARY_IS_SKIPPED } from '../../../shared/appleLibraries.ts';
import type { FileFailure } from '../../../shared/contract/files.ts';
import type { Client } from '../../../shared/contract/index.ts';
import type { Change } from '../../../shared/contract/organise.ts';
import { counted, countedItems } from '../../../shared/plural.ts';
import type { Report } from './context.ts';
import { describeProgress, withProgress } from './progress.ts';

const PROBLEMS_SHOWN = 10;

export const failureLines = (failures: FileFailure[]) => failures.map(({ path, reason }) => `${path}: ${reason}`);

export const changeReport = ({ changed, label }: Change): Report => ({
  json: { changed },
  lines: () => [changed === 0 ? 'Nothing changed' : label],
});

export async function indexAndReport(engine: Client, features?: 'classic' | 'learned'): Promise<Report> {
  await withProgress(engine, () => engine.call('index.run', { features }));
  return statusReport(engine);
}

export async function statusReport(engine: Client, headline?: string): Promise<Report> {
  const status = await engine.call('status', {});
  const problems = (await engine.call('problems.list', {})).map(({ path, reason }) => ({ path, reason }));
  // By date, SQLite would walk every photo in place of the index of videos.
  const sort = { by: 'rating', descending: true } as const;
  const videos = (await engine.call('photos.layout', { filter: { kind: 'video' }, sort })).ids.length;
  const appleLibraries = await engine.call('folders.appleLibraries', {});
  const { photos, pending, offline, missing, skipped, notices } = status;
  return {
    json: { photos, pending, offline, problems },
    lines: () =>
      [
        headline,
        countedItems(photos, videos),
        offline > 0 && `${counted(offline)} offline: see "tessera folder list"`,
        missing > 0 && `${counted(missing)} missing, with marks that wait: see "tessera missing"`,
        pending > 0 && `${counted(pending, 'file')} still to read: run "tessera index"`,
        skipped > 0 && `${counted(skipped, 'other file')} skipped`,
        ...appleLibraries.map((path) => `Passed over ${path}`),
        ...(appleLibraries.length > 0
          ? [WHY_APPLE_LIBRARY_IS_SKIPPED, ...HOW_TO_LEAVE_APPLE_PHOTOS.map((step, index) => `  ${index + 1}. ${step}`)]
          : []),
        describeProgress(status),
        ...notices,
        problems.length > 0 && `${counted(problems.length, 'problem')}:`,
        ...failureLines(problems.slice(0, PROBLEMS_SHOWN)).map((line) => `  ${line}`),
        problems.length > PROBLEMS_SHOWN && '  "tessera problems" lists the rest.',
      ].filter((line) => typeof line === 'string'),
  };
}
