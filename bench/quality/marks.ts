import type { Match } from '../../src/shared/contract/query.ts';
import type { PatternQuery } from '../../src/shared/contract/regions.ts';
import { sample, seededRandom } from '../../src/shared/random.ts';
import type { Bench } from '../common/bench.ts';
import { mean, printTable } from '../common/figures.ts';
import { indexedLibrary } from '../common/libraries.ts';

export const about = 'Whether marking the results of a pattern search makes it better';

const JUDGED = 10;
const SCORED = 20;

export async function run({ folder, seed, features, queries = 100 }: Bench): Promise<void> {
  await using library = await indexedLibrary(folder, features);
  const labels = new Map(library.photos.map(({ id, label }) => [id, label]));
  const search = async (query: PatternQuery) =>
    (await library.engine.call('search.pattern', { query, top: JUDGED + SCORED })).matches;
  const methods = { 'In place': {}, Anywhere: { anywhere: true }, 'In place, jomier': { preset: 'jomier' } } as const;

  const rows = [];
  for (const [name, method] of Object.entries(methods)) {
    const random = seededRandom(seed);
    const scores = new Map<string, number[]>();
    for (const { id, label } of sample(library.photos, queries, random)) {
      const quadrants = Object.fromEntries(
        sample(['00', '01', '02', '03'], 2, random).map((quadrant) => [quadrant, 1]),
      );
      const query = { source: { photoId: id }, region: { quadrants }, features, ...method };
      const isRight = (match: Match) => labels.get(match.id) === label;
      const judged = (await search(query)).slice(0, JUDGED);
      const areasThatAre = (right: boolean) =>
        judged.flatMap((match) =>
          match.rect && isRight(match) === right ? [{ photoId: match.id, rect: match.rect }] : [],
        );
      const [like, unlike] = [areasThatAre(true), areasThatAre(false)];
      const markings = {
        'No marks': {},
        'One like': { like: like.slice(0, 1) },
        'One unlike': { unlike: unlike.slice(0, 1) },
        'Two not sure': { neutral: [...like.slice(0, 1), ...unlike.slice(0, 1)] },
        'All ten marked': { like, unlike },
      };
      for (const [marking, marked] of Object.entries(markings)) {
        const fresh = (await search({ ...query, ...marked })).filter(
          (match) => !judged.some((seen) => seen.id === match.id),
        );
        scores.set(marking, [...(scores.get(marking) ?? []), fresh.slice(0, SCORED).filter(isRight).length / SCORED]);
      }
    }
    rows.push({ Search: name, ...Object.fromEntries([...scores].map(([marking, values]) => [marking, mean(values)])) });
  }
  printTable(`P@${SCORED} of two quadrants, after marks among the first ${JUDGED}, which are not scored`, rows);
}
