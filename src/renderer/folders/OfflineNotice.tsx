import { Unplug } from 'lucide-react';
import { useCall } from '../engine/queries.ts';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/EmptyState.tsx';
import { locateFolder } from './actions.tsx';

/** Shown in the listing of a folder that is not connected, and in every listing when none is. */
export function OfflineNotice({ folderId }: { folderId?: number }) {
  const folders = (useCall('folders.list', {}).data ?? []).filter(({ id }) => (folderId ?? id) === id);
  if (folders.length === 0 || folders.some((folder) => folder.online)) return null;
  const [folder] = folders;
  return (
    <Notice icon={Unplug} warning actions={<Button onPress={() => locateFolder(folder)}>Locate folder…</Button>}>
      <strong>“{folder.name}” is offline.</strong> You can still browse, search and tag its photos. Connect its drive,
      or locate it if it has moved.
    </Notice>
  );
}
