import { create } from 'zustand';
import type { Folder, Removal } from '../../shared/contract/folders.ts';
import type { ModelName } from '../../shared/contract/models.ts';
import { desktop, engine } from '../engine/client.ts';
import { attempt, edit } from '../engine/edits.ts';
import { callOptions, queryClient } from '../engine/queries.ts';
import { goTo } from '../navigation/collections.ts';
import { installModel } from '../settings/models.ts';
import { openDialog } from '../ui/Dialog.tsx';
import { countOf } from '../ui/format.ts';
import { oneAtATime } from '../ui/oneAtATime.ts';
import { confirm } from '../ui/questions.tsx';
import { toast } from '../ui/toast.tsx';

async function askForFolder(
  title: string,
  action: string,
  note?: string,
  { start, canMake }: { start?: string; canMake?: boolean } = {},
): Promise<string | undefined> {
  if (desktop) return (await desktop.chooseFolder(title)) ?? undefined;
  const { FolderChooser } = await import('./FolderChooser.tsx');
  // Read first, or its path could arrive in the field while the user types there.
  const home = await engine.call('folders.browse', { path: start }).catch(() => attempt('folders.browse', {}));
  return openDialog<string>((close) => (
    <FolderChooser title={title} action={action} note={note} home={home} canMake={canMake} close={close} />
  ));
}

/**
 * The system's dialog on the desktop, and one in the page otherwise. `action` is the verb on its button. With
 * `canMake`, the folder may not exist yet, and the caller makes it.
 */
export const chooseFolder = oneAtATime(askForFolder);

/** The first-run screen's tick boxes. They take effect when the user adds a folder there, by whatever way. */
export const useFirstRun = create<{ agreed: ModelName[] }>(() => ({ agreed: [] }));

export async function addFolder(path: string): Promise<void> {
  const { queryKey } = callOptions('folders.list', {});
  const isFirst = !queryClient.getQueryData(queryKey)?.length;
  const { agreed } = useFirstRun.getState();
  const folder = await attempt('folders.add', { path });
  if (!folder) return;
  for (const model of agreed) installModel(model);
  await queryClient.invalidateQueries({ queryKey });
  goTo('listing', isFirst ? {} : { folder });
}

export async function chooseAndAddFolder(note?: string): Promise<void> {
  const path = await chooseFolder('Add a folder of photos', 'Add folder', note);
  if (path) await addFolder(path);
}

export async function locateFolder({ id, name, path: was }: Folder): Promise<void> {
  const path = await chooseFolder(`Where is “${name}” now?`, 'Use this folder', `It was last seen at ${was}.`);
  if (path) await edit('folders.locate', { id, path });
}

export async function giveUpDisplaced({ id }: Folder, count: number): Promise<void> {
  const confirmed = await confirm({
    title: `Give up ${countOf(count, 'offline photo')}?`,
    message:
      'They were on another drive that had this path. They leave the grid, and their marks wait under Missing until their files return.',
    action: 'Give up',
    danger: true,
  });
  if (confirmed)
    await attempt('folders.giveUpDisplaced', { id }, ({ photos }) => toast(`Gave up ${countOf(photos, 'photo')}`));
}

function forgotten({ photos, rated, tagged, inAlbums }: Removal): string {
  const marks = [
    rated > 0 && `the ratings of ${countOf(rated, 'photo')}`,
    tagged > 0 && `the tags of ${countOf(tagged, 'photo')}`,
    inAlbums > 0 && `the place in albums of ${countOf(inAlbums, 'photo')}`,
  ].filter((mark) => mark !== false);
  const list = marks.length > 0 ? `, with ${new Intl.ListFormat('en-GB').format(marks)}` : '';
  return `Tessera will forget ${countOf(photos, 'photo')}${list}.`;
}

export async function removeFolder({ id, name }: Folder): Promise<void> {
  const removal = await attempt('folders.describeRemoval', { id });
  if (!removal) return;
  const message = `${forgotten(removal)} The files stay where they are, and you can undo this.`;
  if (await confirm({ title: `Remove “${name}” from Tessera?`, message, action: 'Remove', danger: true })) {
    await edit('folders.remove', { id });
  }
}
