import { BookImage, FolderOpen, HardDriveDownload, Heart, SearchX, Tag } from 'lucide-react';
import type { Filter } from '../../shared/contract/browse.ts';
import { runCommand } from '../commands/registry.ts';
import { isIndexing, useStatus } from '../engine/queries.ts';
import { AppleLibraryOr } from '../folders/AppleLibrary.tsx';
import { useIndexedFirst } from '../grid/useIndexedFirst.ts';
import { collectionOf, goTo, titlePartOf } from '../navigation/collections.ts';
import { useView } from '../navigation/navigation.ts';
import { keyOf } from '../search/query/groups.ts';
import { clearFilters } from '../toolbar/FilterChips.tsx';
import { narrowBy } from '../toolbar/narrow.ts';
import { Button } from '../ui/Button.tsx';
import { EmptyState, Loading } from '../ui/EmptyState.tsx';

const hints = {
  lastImport: {
    icon: HardDriveDownload,
    title: 'Nothing from an import',
    children: 'The photos that you last imported from a card or folder show here.',
  },
  favourite: { icon: Heart, title: 'No favourites yet', children: 'Select a photo that you love and press F.' },
  albumId: {
    icon: BookImage,
    title: 'This album is empty',
    children: 'Drag photos onto its name in the sidebar, or select some and press A.',
  },
  tagIds: {
    icon: Tag,
    title: 'No photo has this tag',
    children: 'Drag photos onto its name in the sidebar, or select some and press T.',
  },
};

export function EmptyListing({ filter }: { filter: Filter }) {
  const indexing = useStatus(isIndexing);
  const problems = useStatus((status) => status.problems) ?? 0;
  const view = useView();
  const part = titlePartOf(view);
  useIndexedFirst();

  if (keyOf(filter) !== keyOf(collectionOf(view))) {
    const others = part === 'tagIds' ? filter.tagIds?.slice(1) : undefined;
    const actions = (
      <>
        {part && <Button onPress={() => narrowBy({ [part]: others })}>Search all photos</Button>}
        <Button onPress={clearFilters}>Clear the search and filters</Button>
      </>
    );
    return (
      <EmptyState
        icon={SearchX}
        title={filter.text ? `Nothing matches “${filter.text}”` : 'No photo matches'}
        actions={actions}
      >
        {filter.text
          ? 'The search box knows people, places and dates, and looks in names, folders, tags and captions.'
          : 'Try fewer filters.'}
        {indexing && ' Some photos are still being indexed.'}
      </EmptyState>
    );
  }
  if (part === 'lastImport' && indexing !== false) return <Loading label="Reading the imported photos" />;
  if (part && part !== 'folder') return <EmptyState {...hints[part]} />;
  if (indexing !== false) return <Loading label="Looking for photos" />;
  if (filter.folder?.subpath)
    return (
      <AppleLibraryOr filter={filter}>
        <EmptyState icon={FolderOpen} title="This folder has no photos">
          Drag photos onto its name in the sidebar, or select some and press Shift+V.
        </EmptyState>
      </AppleLibraryOr>
    );
  const actions = (
    <>
      <Button variant="primary" onPress={() => runCommand('addFolder')}>
        Add another folder…
      </Button>
      {problems > 0 && <Button onPress={() => goTo('problems')}>See what could not be read</Button>}
    </>
  );
  return (
    <AppleLibraryOr filter={filter}>
      <EmptyState icon={FolderOpen} title="No photos here yet" actions={actions}>
        Tessera keeps watching. Photos that you put in the folder appear here by themselves.
      </EmptyState>
    </AppleLibraryOr>
  );
}
