import { largestTowns } from '../../src/main/library/gazetteer/index.ts';
import { libraryPathsIn } from '../../src/main/library/libraryPaths.ts';
import { openDatabase } from '../../src/main/library/open.ts';
import { wrapLongitude } from '../../src/shared/places.ts';
import { seededRandom } from '../../src/shared/random.ts';

const WORLD = { south: -90, west: -180, north: 90, east: 180 };
const PHOTOS_PER_OUTING = 50;

/**
 * Gives every photo a position of its own, and leaves them all to be named. They come in outings around the world's
 * 20,000 largest towns, most of them within a few kilometres and some far out in the country or at sea.
 */
export function scatterPositions(libraryFolder: string, seed: number): void {
  const db = openDatabase(libraryPathsIn(libraryFolder));
  const random = seededRandom(seed);
  const towns = largestTowns(WORLD, 1, 20_000);
  let outing = { lat: 0, lon: 0, degrees: 0 };
  db.write(['photos'], () => {
    db.values<number>('SELECT photo_id FROM photo_facts').forEach((id, index) => {
      if (index % PHOTOS_PER_OUTING === 0)
        outing = { ...towns[Math.floor(random() ** 3 * towns.length)], degrees: 0.05 + 2 * random() ** 6 };
      const offset = () => (random() - 0.5) * outing.degrees;
      const gps = JSON.stringify({ lat: outing.lat + offset(), lon: wrapLongitude(outing.lon + offset()) });
      db.run(`UPDATE photo_facts SET facts = json_set(facts, '$.gps', json(?)) WHERE photo_id = ?`, gps, id);
    });
    db.run('DELETE FROM photo_places');
    db.run('DELETE FROM places');
    db.run('DELETE FROM stale_places');
    db.run('INSERT INTO stale_places SELECT photo_id FROM photo_facts');
  });
  db.connection.close();
}
