// What a tag's boxes, phrases and outside pictures find. The search by examples does the finding.
import type { FeatureSet, Match } from '../../../shared/contract/query.ts';
import { type Example, examplesQuery } from '../../../shared/contract/similar.ts';
import { spreadOver } from '../../../shared/spread.ts';
import { getMomentPicture } from '../../library/moments.ts';
import { getOutsidePicture } from '../../library/outside.ts';
import { isInstalled } from '../../models/catalogue.ts';
import type { EngineContext } from '../context.ts';
import { similar } from '../similar/index.ts';
import type { Lesson } from './lesson.ts';

/** Each box is a search of its own. */
const MAX_BOXES = 4;
const MAX_EXAMPLES = 16;
const MAX_MATCHES = 2000;

/** Every page of a review asks for the same. */
const lastSearch = () => ({ key: '', matches: [] as Match[] });

/** `matches` is absent for a tag that knows only whole photos. */
export async function searchHints(
  context: EngineContext,
  { boxes, examples }: Lesson,
  features?: FeatureSet,
): Promise<{ matches?: Match[]; notes: string[] }> {
  const { db, libraryPaths } = context;
  const lacksWords = examples.like.some((example) => 'phrase' in example) && !isInstalled(libraryPaths.models, 'words');
  const notes = lacksWords ? ['This tag was taught in words, which count only with the words model.'] : [];
  const isKept = (key: string) => Boolean(getOutsidePicture(db, key) ?? getMomentPicture(db, 'picture_key', key));
  const canSearch = (example: Example) =>
    'phrase' in example
      ? isInstalled(libraryPaths.models, 'words')
      : 'outsideId' in example.source && isKept(example.source.outsideId);
  const [like, unlike, neutral] = [examples.like, examples.unlike, examples.neutral].map((tray) =>
    spreadOver(tray.filter(canSearch), MAX_EXAMPLES),
  );
  like.push(...spreadOver([...boxes.values()], MAX_BOXES));
  if (like.length === 0) return { notes };

  const query = examplesQuery.parse({ like, unlike, neutral, features });
  const key = JSON.stringify([query, db.revision('photos', 'descriptors', 'models')]);
  const last = context.shared(lastSearch);
  if (last.key !== key) {
    const search = (await similar.handlers())(context)['search.examples'];
    Object.assign(last, { key, matches: (await search({ query, filter: {}, top: MAX_MATCHES })).matches });
  }
  return { matches: last.matches, notes };
}
