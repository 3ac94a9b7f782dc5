import { Tag as TagIcon } from 'lucide-react';
import type { Tag } from '../../shared/contract/organise.ts';
import { flatten } from '../../shared/trees.ts';
import { withFoldedFrames } from '../culling/stacks.ts';
import { edit } from '../engine/edits.ts';
import { useCall } from '../engine/queries.ts';
import { goTo, isAt } from '../navigation/collections.ts';
import { useViewPart } from '../navigation/navigation.ts';
import { mergeTag, renameTag } from '../organise/tagActions.tsx';
import { reviewTag } from '../suggestions/teaching.tsx';
import { useNewCounts } from '../suggestions/useNewCounts.ts';
import { countOf, formatNumber } from '../ui/format.ts';
import { SidebarRow, SidebarSection, useExpanded } from './rows.tsx';
import { TruncatedRows } from './TruncatedRows.tsx';

/** Gives a test of whether the view's filter names a tag, or one below it. */
function useIsViewed(): (tag: Tag) => boolean {
  const tagIds = useViewPart(({ filter }) => filter.tagIds);
  return (tag) => tagIds !== undefined && flatten([tag]).some(({ id }) => tagIds.includes(id));
}

const MOST_USED = 8;

interface Level {
  depth: number;
  newCountOf(tagId: number): number;
}

function TagRow({ tag, depth, newCountOf }: Level & { tag: Tag }) {
  const newCount = newCountOf(tag.id);
  const collection = { tagIds: [tag.id] };
  const isCurrent = useViewPart(
    (view) => isAt(view, 'listing', collection) || (view.kind === 'suggestions' && view.filter.tagIds?.[0] === tag.id),
  );
  const leadsToView = tag.children.some(useIsViewed());
  const [expanded, setExpanded] = useExpanded(`tag ${tag.id}`, depth === 0, leadsToView);
  return (
    <SidebarRow
      icon={TagIcon}
      label={tag.name}
      note={newCount > 0 ? undefined : tag.photos}
      badge={
        newCount > 0
          ? {
              text: `${formatNumber(newCount)} new`,
              label: `${countOf(newCount, 'new suggestion')} for ${tag.name}`,
              onPress: () => reviewTag(tag.id),
            }
          : undefined
      }
      tooltip={tag.path}
      depth={depth}
      current={isCurrent}
      onPress={() => goTo('listing', collection)}
      onDropPhotos={(ids) => edit('tags.add', { ids: withFoldedFrames(ids), tag: tag.path })}
      branch={tag.children.length > 0 ? { expanded, setExpanded } : undefined}
      menu={[
        { label: 'Review suggestions', run: () => reviewTag(tag.id) },
        'separator',
        { label: 'Rename…', run: () => renameTag(tag) },
        { label: 'Merge into…', run: () => mergeTag(tag) },
        { label: 'Delete tag', run: () => edit('tags.delete', { id: tag.id }) },
      ]}
    >
      <Rows tags={tag.children} depth={depth + 1} newCountOf={newCountOf} />
    </SidebarRow>
  );
}

function Rows({ tags, depth, newCountOf }: Level & { tags: Tag[] }) {
  const isViewed = useIsViewed();
  return (
    <TruncatedRows
      items={tags}
      atFirst={MOST_USED}
      depth={depth}
      usesOf={({ photos }) => photos}
      isInUse={(tag) => isViewed(tag) || newCountOf(tag.id) > 0}
    >
      {(tag) => <TagRow key={tag.id} tag={tag} depth={depth} newCountOf={newCountOf} />}
    </TruncatedRows>
  );
}

export function Tags() {
  const tags = useCall('tags.list', {}).data;
  const newCountOf = useNewCounts();
  if (!tags?.length) return null;
  return (
    <SidebarSection title="Tags">
      <Rows tags={tags} depth={0} newCountOf={newCountOf} />
    </SidebarSection>
  );
}
