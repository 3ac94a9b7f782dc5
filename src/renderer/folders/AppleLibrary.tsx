import { Images } from 'lucide-react';
import type { ReactNode } from 'react';
import { HOW_TO_LEAVE_APPLE_PHOTOS, WHY_APPLE_LIBRARY_IS_SKIPPED } from '../../shared/appleLibraries.ts';
import type { Filter } from '../../shared/contract/browse.ts';
import { runCommand } from '../commands/registry.ts';
import { useCall } from '../engine/queries.ts';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { baseName } from '../ui/format.ts';

/** Says why a folder shows nothing, if an Apple Photos library is why. Otherwise it shows `children`. */
export function AppleLibraryOr({ filter, children }: { filter: Filter; children: ReactNode }) {
  const { data, isPending } = useCall('folders.appleLibraries', { filter });
  if (isPending) return null;
  if (!data?.length) return children;
  return (
    <EmptyState
      icon={Images}
      title={`The photos are inside “${baseName(data[0]).replace(/\.\w+$/, '')}”`}
      steps={HOW_TO_LEAVE_APPLE_PHOTOS}
      actions={
        <Button variant="primary" onPress={() => runCommand('addFolder')}>
          Add another folder…
        </Button>
      }
    >
      {WHY_APPLE_LIBRARY_IS_SKIPPED}
    </EmptyState>
  );
}
