// The tags that some photos probably deserve, by the votes of their nearest tagged photos.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { FeatureSet } from '../../../shared/contract/query.ts';
import type { LikelyTag } from '../../../shared/contract/suggestions.ts';
import { spreadOver } from '../../../shared/spread.ts';
import { sumOf } from '../../compute/groups.ts';
import type { Scope } from '../../compute/scope.ts';
import { EACH } from '../../library/db.ts';
import { scopeOfIds } from '../../library/scopes.ts';
import { tagsOf } from '../../library/tags.ts';
import type { EngineContext } from '../context.ts';
import { storesOf } from '../storeCache.ts';
import { haveSomethingInCommon } from './algorithm/coherence.ts';
import { isPerson, photosWithTag } from './lesson.ts';
import { type Space, spaceOf } from './space.ts';

const MAX_EXAMINED = 6;
const VOTERS = 10;
/** A voter at this distance weighs as much as the standing vote for no tag. Typical photos lie 1 apart. */
const REACH: Record<FeatureSet, number> = { learned: 0.55, classic: 0.45, paper: 0.3 };
const SHARPNESS = 10;
const MIN_LIKELIHOOD = 0.15;
const MAX_TAGS = 5;
const SLICE_MS = 20;

/** Valid until a mark or a photo changes. */
const memory = () => ({ key: '', tagged: scopeOfIds([]), coherent: new Map<number, boolean>() });

function remembered({ db, shared }: EngineContext, { features, isUsable }: Space) {
  const known = shared(memory);
  const key = `${features} ${db.revision('marks', 'photos', 'descriptors')}`;
  if (known.key === key) return known;
  const ids: number[] = JSON.parse(db.value('SELECT json_group_array(photo_id) FROM photo_tags') ?? '[]');
  return Object.assign(known, { key, tagged: scopeOfIds([...new Set(ids)].filter(isUsable)), coherent: new Map() });
}

function votesFor({ db }: EngineContext, space: Space, tagged: Scope, examined: number[]): LikelyTag[] {
  const { parts, schema, store, features } = space;
  const tags = new Map<number, LikelyTag>();
  for (const photoId of examined) {
    const examples = { positive: [(store.row(photoId) as Uint8Array).slice()], negative: [], neutral: [] };
    const probe = parts.autoWeights({ schema, store, share: 1, examples }, []);
    const voters = store.nearest(probe, tagged, VOTERS + 1).filter(({ id }) => id !== photoId);
    const weights = voters.map(({ distance }) => Math.exp(SHARPNESS * (REACH[features] - distance)));
    const total = (1 + sumOf(weights)) * examined.length;
    const tagsOfVoter = tagsOf(
      db,
      voters.map(({ id }) => id),
    );
    const refused = db.values<number>("SELECT tag_id FROM tag_answers WHERE photo_id = ? AND answer = 'no'", photoId);
    for (const [index, voter] of voters.entries()) {
      for (const { id, path } of tagsOfVoter(voter.id).filter(({ id }) => !refused.includes(id)))
        tags.set(id, { id, path, likelihood: (tags.get(id)?.likelihood ?? 0) + weights[index] / total });
    }
  }
  return [...tags.values()];
}

function likelyFor(context: EngineContext, space: Space, ids: number[]): LikelyTag[] {
  const { db } = context;
  const { store, isUsable, even } = space;
  const { tagged, coherent } = remembered(context, space);
  const photos = [...new Set(ids)].filter(isUsable);
  if (tagged.count === 0 || photos.length === 0) return [];

  const onAll = db.values<number>(
    `SELECT tag_id FROM photo_tags WHERE photo_id IN ${EACH} GROUP BY tag_id HAVING count(*) = ?`,
    JSON.stringify(photos),
    photos.length,
  );
  // A neighbour that happens to be marked "To print" says nothing about these.
  function isCoherent(tagId: number): boolean {
    if (!coherent.has(tagId))
      coherent.set(tagId, haveSomethingInCommon(store, even(), photosWithTag(db, tagId).filter(isUsable), isUsable));
    return coherent.get(tagId) === true;
  }
  return votesFor(context, space, tagged, spreadOver(photos, MAX_EXAMINED))
    .filter(({ id, likelihood }) => likelihood >= MIN_LIKELIHOOD && !onAll.includes(id))
    .sort((a, b) => b.likelihood - a.likelihood || a.id - b.id)
    .values()
    .filter(({ id }) => !isPerson(db, id) && isCoherent(id))
    .take(MAX_TAGS)
    .toArray();
}

/** For each group of photos, the likeliest tag first. Tags that the whole group has are left out. */
export async function likelyTags(context: EngineContext, groups: number[][]): Promise<LikelyTag[][]> {
  if (!context.db.value('SELECT 1 FROM photo_tags')) return groups.map(() => []);
  return storesOf(context).search(async () => {
    const space = await spaceOf(context);
    const answers: LikelyTag[][] = [];
    let due = performance.now() + SLICE_MS;
    for (const ids of groups) {
      answers.push(likelyFor(context, space, ids));
      if (performance.now() < due) continue;
      await nextTurn();
      due = performance.now() + SLICE_MS;
    }
    return answers;
  });
}
