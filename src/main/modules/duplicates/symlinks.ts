import { realpath } from 'node:fs/promises';
import pMap from 'p-map';
import type { Db } from '../../library/db.ts';
import { linkTargets } from '../../library/directories.ts';
import { pathOf } from '../../library/subpaths.ts';
import type { Shot } from './algorithm/shots.ts';

/** As many as Node's threads for files. */
const MAX_AT_ONCE = 4;

/** Notes which of these are reached through a symbolic link, and which a link leads to. A watched folder's own path has none. */
export async function noteSymlinks(db: Db, shots: Shot[]): Promise<void> {
  const targets = linkTargets(db);
  for (const shot of shots) shot.isLinkTarget = targets.size > 0 && targets.has(pathOf(shot));
  await pMap(
    shots.filter(({ isLink }) => isLink === undefined),
    async (shot) => {
      const path = pathOf(shot);
      shot.isLink = await realpath(path).then(
        (real) => real !== path,
        () => undefined,
      );
    },
    { concurrency: MAX_AT_ONCE },
  );
}
