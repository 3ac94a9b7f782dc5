// The edits that teach a tag.
import type { CheckedInput } from '../../../shared/contract/index.ts';
import type { Change } from '../../../shared/contract/organise.ts';
import type { Rect, Region } from '../../../shared/contract/query.ts';
import type { Example } from '../../../shared/contract/similar.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { counted, withCommas } from '../../../shared/plural.ts';
import { boundsOf, isTooSmall, quadrantRect } from '../../../shared/regions.ts';
import type { Db } from '../../library/db.ts';
import { withStackMembers } from '../../library/stacks.ts';
import { addTag, createTag, removeTag, tagPath } from '../../library/tags.ts';
import type { EngineContext } from '../context.ts';
import { frameOf } from '../people/index.ts';
import { saveAnswers } from './answers.ts';

/** The members of a stack are answered with its cover, but not counted. */
export function answerPage(db: Db, { tagId, yes, no, skip }: CheckedInput<'suggestions.answer'>): Change {
  const path = tagPath(db, tagId);
  const [accepted, refused] = [new Set(yes), new Set(no)];
  if (no.some((id) => accepted.has(id)) || skip.some((id) => accepted.has(id) || refused.has(id)))
    throw new TesseraError('invalid-input', 'A photo can have only one answer.');
  const countAmong = (asked: number[], changed: number[]) => new Set(asked).intersection(new Set(changed)).size;

  const toTag = withStackMembers(db, yes);
  const tagged = addTag(
    db,
    toTag.filter((id) => accepted.has(id)),
    path,
  );
  addTag(db, toTag, path);
  const toRefuse = withStackMembers(db, no);
  const turnedDown = countAmong(no, [...removeTag(db, toRefuse, path), ...saveAnswers(db, tagId, toRefuse, 'no')]);
  const skipped = countAmong(skip, saveAnswers(db, tagId, withStackMembers(db, skip), 'skip'));

  const [first, ...others] = Object.entries({ Tagged: tagged, 'Turned down': turnedDown, Skipped: skipped }).filter(
    ([, count]) => count > 0,
  );
  const [verb, count] = first ?? ['Tagged', 0];
  const label = [
    `${verb} ${counted(count)} ${verb === 'Tagged' ? '' : 'for '}${path}`,
    ...others.map(([verb, count]) => `${verb.toLowerCase()} ${withCommas(count)}`),
  ];
  return { changed: tagged + turnedDown + skipped, label: label.join(', ') };
}

function boxOf(region: Region): Rect {
  const quadrants = 'rect' in region ? [] : Object.entries(region.quadrants).filter(([, weight]) => weight > 0);
  const box = 'rect' in region ? region.rect : boundsOf(quadrants.map(([name]) => quadrantRect(name)));
  if (isTooSmall(box)) throw new TesseraError('invalid-input', 'That box is too small to learn from.');
  return box;
}

function saveBox(db: Db, tagId: number, photoId: number, box: Rect): void {
  const frame = frameOf(db, photoId);
  if (!frame) return;
  const drawnIn = [frame.pictureKey, frame.orientation, frame.aspect];
  db.run('REPLACE INTO tag_boxes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)', photoId, tagId, ...box, ...drawnIn);
}

const photoOf = (example: Example) => ('source' in example && 'photoId' in example.source ? example.source.photoId : 0);

export function teach({ db, pictures }: EngineContext, { tag, ...trays }: CheckedInput<'suggestions.teach'>) {
  if (trays.like.length === 0) throw new TesseraError('no-positive', 'A tag needs at least one example to learn from.');
  if (trays.like.some((example) => 'face' in example))
    throw new TesseraError('invalid-input', 'A tag cannot learn a face. Name the person in People instead.');
  const tagId = createTag(db, tag);
  // An example that is in several trays counts in the first, as in a search.
  const seen = new Set<number>();
  const [yes, no, skip] = [trays.like, trays.unlike, trays.neutral].map((tray) =>
    tray.map(photoOf).filter((id) => id > 0 && !seen.has(id) && seen.add(id)),
  );
  // That one part of a photo is wrong, or that the search was told so, is no reason to take a tag away.
  const hasTag = new Set(db.values<number>('SELECT photo_id FROM photo_tags WHERE tag_id = ?', tagId));
  answerPage(db, { tagId, yes, no: no.filter((id) => !hasTag.has(id)), skip });

  for (const tray of ['neutral', 'unlike', 'like'] as const) {
    for (const example of trays[tray]) {
      const photoId = photoOf(example);
      const box = 'source' in example && example.region && boxOf(example.region);
      if (!photoId) {
        if ('source' in example) pictures.resolve(example.source);
        db.run('REPLACE INTO tag_examples VALUES (?, ?, ?)', tagId, JSON.stringify(example), tray);
      } else if (box && tray === 'like') saveBox(db, tagId, photoId, box);
    }
  }
  const changed = Object.values(trays).flat().length;
  return { id: tagId, changed, label: `Taught ${tagPath(db, tagId)} ${counted(changed, 'example')}` };
}
