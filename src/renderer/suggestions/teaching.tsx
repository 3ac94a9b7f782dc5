// The ways into a review.
import type { Input } from '../../shared/contract/index.ts';
import type { Search } from '../../shared/contract/searches.ts';
import type { Example } from '../../shared/contract/similar.ts';
import { WHOLE } from '../../shared/regions.ts';
import { edit } from '../engine/edits.ts';
import { goTo } from '../navigation/collections.ts';
import { TagPicker } from '../organise/TagPicker.tsx';
import { groupsOf, photoIdOf } from '../search/query/groups.ts';
import { Dialog, openDialog } from '../ui/Dialog.tsx';
import { countOf } from '../ui/format.ts';

export const reviewTag = (tagId: number): void => goTo('suggestions', { tagIds: [tagId] });

async function teachAndReview(lesson: Input<'suggestions.teach'>): Promise<void> {
  const taught = await edit('suggestions.teach', lesson);
  if (taught) reviewTag(taught.id);
}

/** What a search by region or layout starts from, as an example. */
function startOf(search: Search): Example[] {
  if (search.kind === 'pattern') return [{ source: search.query.source, region: search.query.region }];
  if (search.kind === 'subimage') return [{ source: search.query.source, region: { rect: WHOLE } }];
  return search.kind === 'layout' ? [{ source: search.query.source }] : [];
}

function examplesOf(search: Search) {
  const groups = groupsOf(search);
  return { ...groups, like: [...startOf(search), ...groups.like] };
}

/** A face would become a box round any face. People is where a person is taught. */
export function canBecomeTag(search: Search): boolean {
  const { like } = examplesOf(search);
  return like.length > 0 && !like.some((example) => 'face' in example);
}

export function saveAsTag(search: Search): Promise<void> {
  const examples = examplesOf(search);
  const photos = new Set(examples.like.flatMap((example) => photoIdOf(example) ?? [])).size;
  const first = photos > 0 ? `The tag goes on the ${countOf(photos, 'photo')} that you search with. ` : '';
  return openDialog((close) => (
    <Dialog title="Save as a tag that learns" onClose={() => close()}>
      <TagPicker
        label="Tag"
        hint={`${first}You then review what it suggests, now and after each import.`}
        onPick={(tag) => teachAndReview({ tag, ...examples })}
        onDone={() => close()}
      />
    </Dialog>
  ));
}

/** Without `tag`, it also asks which tag. */
export async function teachByBox(photoId: number, tag?: string): Promise<void> {
  const { BoxDialog } = await import('./BoxDialog.tsx');
  const lesson = await openDialog<Input<'suggestions.teach'>>((close) => (
    <BoxDialog photoId={photoId} tag={tag} onClose={close} />
  ));
  if (lesson) await teachAndReview(lesson);
}
