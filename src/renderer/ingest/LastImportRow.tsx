import { HardDriveDownload } from 'lucide-react';
import { useCall } from '../engine/queries.ts';
import { goTo, isAt } from '../navigation/collections.ts';
import { useView } from '../navigation/navigation.ts';
import { SidebarRow } from '../sidebar/rows.tsx';

export function LastImportRow() {
  const isCurrent = isAt(useView(), 'listing', { lastImport: true });
  const files = useCall('ingest.last', {}).data?.files;
  if (!files && !isCurrent) return null;
  return (
    <SidebarRow
      icon={HardDriveDownload}
      label="Last import"
      current={isCurrent}
      onPress={() => goTo('listing', { lastImport: true })}
    />
  );
}
