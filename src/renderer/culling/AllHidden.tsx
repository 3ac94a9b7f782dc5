import { EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Filter } from '../../shared/contract/browse.ts';
import { runCommand } from '../commands/registry.ts';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { countOf } from '../ui/format.ts';
import { toggleHidden, useHiddenCount } from './rejected.tsx';

/** Takes the place of an empty listing's own words, where it is empty only because the rejected are hidden. */
export function AllHidden({ filter, children }: { filter: Filter; children: ReactNode }) {
  const hidden = useHiddenCount(filter);
  if (hidden === 0) return children;
  const actions = (
    <>
      <Button onPress={toggleHidden}>Show the rejected</Button>
      <Button onPress={() => runCommand('trashRejected')}>Move them to the trash…</Button>
    </>
  );
  return (
    <EmptyState icon={EyeOff} title="Every photo here is rejected" actions={actions}>
      {countOf(hidden, 'photo is', 'photos are')} hidden.
    </EmptyState>
  );
}
