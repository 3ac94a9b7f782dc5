import Sqlite from 'better-sqlite3';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Db } from '../../src/main/library/db.ts';
import type { StoredFile } from '../../src/main/library/files.ts';
import { migrate } from '../../src/main/library/open.ts';
import { relocatePhoto, savePhoto, setGone } from '../../src/main/library/photos.ts';
import { NO_METADATA } from '../../src/shared/metadata.ts';

const location = fc.record({
  subpath: fc.constantFrom('', 'b'),
  stem: fc.constantFrom('IMG_1', 'img_1_HEVC', 'IMG_12'),
});
const content = fc.record({
  type: fc.constantFrom(...(['heic', 'jpeg', 'png', 'mov', 'mov', 'mp4'] as const)),
  contentId: fc.constantFrom(undefined, undefined, 'one', 'two'),
  second: fc.constantFrom(null, 10, 13, 14),
  duration: fc.constantFrom(3, 3, 600),
});
const step = fc.record({
  action: fc.constantFrom('add', 'add', 'add', 'reread', 'move', 'go', 'delete'),
  pick: fc.nat(),
  location,
  content,
});
type Step = typeof step extends fc.Arbitrary<infer Value> ? Value : never;
type Item = Step['location'] & Step['content'];

function distanceOf(still: Item, movie: Item): number | undefined {
  if (!['heic', 'jpeg'].includes(still.type) || !['mov', 'mp4'].includes(movie.type)) return undefined;
  const names = still.stem === movie.stem ? 0 : still.stem === 'IMG_1' && movie.stem === 'img_1_HEVC' ? 1 : 2;
  const distance = still.subpath === movie.subpath ? names : 3;
  if (still.contentId && movie.contentId) return still.contentId === movie.contentId ? distance : undefined;
  const clocksAgree = still.second && movie.second && Math.abs(still.second - movie.second) <= 3;
  return distance < 2 && clocksAgree && movie.duration === 3 ? distance : undefined;
}

function pairsOf(items: Map<number, Item>): string[] {
  const candidates = [...items].flatMap(([still, one]) =>
    [...items].flatMap(([movie, other]) => {
      const distance = distanceOf(one, other);
      return distance === undefined ? [] : { still, movie, distance };
    }),
  );
  const isNearest = ({ still, movie, distance }) =>
    !candidates.some((rival) => (rival.still === still || rival.movie === movie) && rival.distance < distance);
  return candidates.filter(isNearest).map(({ still, movie }) => `${still} ${movie}`);
}

test('stills and movies are paired by the rules, in whatever order they come, move, change and go', async () => {
  const db = new Db(new Sqlite(':memory:'));
  migrate(db.connection);
  db.connection.pragma('foreign_keys = ON');
  db.run("INSERT INTO folders (id, path) VALUES (1, '/photos')");
  await fc.assert(
    fc.property(fc.array(step, { minLength: 8, maxLength: 25 }), (steps) => {
      db.run('DELETE FROM photos');
      const items = new Map<number, Item>();
      for (const { action, pick, location, content } of steps) {
        const id = [...items.keys()][pick % items.size];
        const file = { folderId: 1, subpath: location.subpath, name: `${location.stem}.x`, inode: 0, born: 0 };
        const at = { ...file, foundAt: 0, bytes: 1, modified: 0 } as StoredFile;
        if (action === 'add' || action === 'reread' || !id) {
          const { type, contentId, second, duration } = content;
          const metadata = { ...NO_METADATA, contentId, video: { duration, frameRate: 30, codec: '', mimeType: null } };
          const capturedAt = second && `2024-06-01T14:03:${second}.900`;
          const picture = { width: 1, height: 1, damaged: false, pixelChecksum: null, hash: 'h', pictureKey: 'h' };
          const reading = { ...picture, type, metadata, capturedAt, metadataVersion: 1 };
          items.set(savePhoto(db, action === 'reread' ? id : undefined, at, reading), { ...location, ...content });
        } else if (action === 'move') {
          relocatePhoto(db, id, at);
          items.set(id, { ...items.get(id)!, ...location });
        } else {
          if (action === 'go') setGone(db, id);
          else db.run('DELETE FROM photos WHERE id = ?', id);
          items.delete(id);
        }
        const stored = db.values("SELECT cover_id || ' ' || member_id FROM stack_members WHERE kind = 'live'");
        expect(stored.sort()).toEqual(pairsOf(items).sort());
      }
    }),
  );
});
