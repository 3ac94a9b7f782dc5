import type { DuplicateGroup, LosingFolder } from '../../shared/contract/duplicates.ts';
import { attempt } from '../engine/edits.ts';
import { runTask } from '../files/tasks.tsx';
import { openDialog } from '../ui/Dialog.tsx';
import { toast } from '../ui/toast.tsx';
import { SettleAllDialog } from './SettleAllDialog.tsx';
import { keepAsAlbums, resolutionOf } from './settle.ts';
import { choiceFor } from './state.ts';

/** Keeps what is ticked in each group of identical files, which is the suggested one unless the user has chosen. */
export async function settleAll(all: DuplicateGroup[]): Promise<void> {
  const groups = all
    .map((group) => choiceFor(group))
    .filter(({ isSound }) => isSound)
    .map(resolutionOf);
  const files = groups.reduce((sum, { trash }) => sum + trash.length, 0);
  if (files === 0) return toast('No file is marked for the trash');
  const losing = await attempt('duplicates.losingFolders', { groups });
  if (!losing) return;
  const albums = await openDialog<LosingFolder[]>((close) => (
    <SettleAllDialog files={files} groups={groups.length} losing={losing} close={close} />
  ));
  if (albums && (await keepAsAlbums(albums))) await runTask('duplicates.resolveExact', { groups });
}
