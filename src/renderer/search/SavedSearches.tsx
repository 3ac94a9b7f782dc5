import { Crop, Images, LayoutDashboard, Paintbrush, Palette, Scan } from 'lucide-react';
import { useCall } from '../engine/queries.ts';
import { useView } from '../navigation/navigation.ts';
import { SidebarRow, SidebarSection } from '../sidebar/rows.tsx';
import { openSaved, savedMenu } from './query/saving.ts';

const icons = {
  examples: Images,
  layout: LayoutDashboard,
  pattern: Scan,
  subimage: Crop,
  colour: Palette,
  canvas: Paintbrush,
};

export function SavedSearches() {
  const searches = useCall('searches.list', {}).data;
  const view = useView();
  if (!searches?.length) return null;
  return (
    <SidebarSection title="Searches">
      {searches.map((saved) => (
        <SidebarRow
          key={saved.id}
          icon={icons[saved.search.kind]}
          label={saved.name}
          current={view.kind === 'search' && view.savedId === saved.id}
          menu={savedMenu(saved)}
          onPress={() => openSaved(saved)}
        />
      ))}
    </SidebarSection>
  );
}
