import type { FolderFiled, FolderRef } from '../../shared/contract/filing.ts';
import { nameError } from '../../shared/namePattern.ts';
import { askingAboutFrames } from '../culling/foldedFrames.tsx';
import { withFoldedFrames } from '../culling/stacks.ts';
import { engine } from '../engine/client.ts';
import { runTask } from '../files/tasks.tsx';
import { replaceView, useNavigation, type Visit } from '../navigation/navigation.ts';
import { usePreferences } from '../navigation/preferences.ts';
import { useSelection } from '../navigation/selection.ts';
import { passFocusToRow } from '../sidebar/rowFocus.ts';
import { openDialog } from '../ui/Dialog.tsx';
import { baseName } from '../ui/format.ts';
import { oneAtATime } from '../ui/oneAtATime.ts';
import { askName, confirm } from '../ui/questions.tsx';
import { isWithinFolder, parentOf, rowKeyOf } from './folderRefs.ts';

const problem = (name: string) => (name ? nameError(name) : undefined);

const pickFolder = oneAtATime(async (title: string, homeId: number, except?: FolderRef) => {
  const { FolderPicker } = await import('./FolderPicker.tsx');
  return openDialog<FolderRef>((close) => <FolderPicker {...{ title, homeId, except, close }} />);
});

/** Opens the rows above a folder. */
function reveal(folder: FolderRef): void {
  if (folder.subpath === '') return;
  const parent = parentOf(folder);
  usePreferences.setState(({ expanded }) => ({ expanded: { ...expanded, [rowKeyOf(parent)]: true } }));
  reveal(parent);
}

/** The path from `folder` to the one that a visit shows, if that is inside it. */
function viewedBelow(folder: FolderRef, { view }: Visit): string | undefined {
  const viewed = view.filter.folder && { subpath: '', ...view.filter.folder };
  return viewed && isWithinFolder(viewed, folder) ? viewed.subpath.slice(folder.subpath.length) : undefined;
}

/** A view of the folder, or of one inside it, goes along. */
async function relocate(from: FolderRef, run: () => Promise<FolderFiled | undefined>): Promise<void> {
  const before = useNavigation.getState().current;
  const answer = await run();
  if (!answer?.changed) return;
  reveal(answer.folder);
  passFocusToRow(rowKeyOf(answer.folder));
  const now = useNavigation.getState().current;
  // The same visit may have been moved on meanwhile, to the parent of a folder that seemed to have gone.
  const below = viewedBelow(from, now.key === before.key ? before : now);
  if (below === undefined) return;
  const folder = { ...answer.folder, subpath: answer.folder.subpath + below };
  replaceView({ ...now.view, filter: { ...now.view.filter, folder } });
}

export const renamePhotos = oneAtATime(async (chosen: number[], what: string) => {
  const wanted = new Set(chosen);
  const shown = withFoldedFrames([...(useSelection.getState().list?.ids ?? [])]).filter((id) => wanted.has(id));
  const ids = [...new Set([...shown, ...chosen])];
  const [only] = ids.length === 1 ? await engine.call('photos.get', { ids }) : [];
  const stem = only?.name.replace(/\.[^.]*$/, '');
  // Braces in a name would be read as a field.
  const initial = stem && /[{}]/.test(stem) ? '{name}' : stem;
  const title = `Rename ${only ? `“${only.name}”` : what}`;
  const { RenameDialog } = await import('./RenameDialog.tsx');
  await openDialog((close) => <RenameDialog {...{ ids, title, initial }} close={() => close()} />);
});

async function movePhotos(ids: number[], to: FolderRef): Promise<void> {
  if ((await runTask('filing.move', { ids, to }))?.changed) reveal(to);
}

export const dropPhotos = (ids: number[], to: FolderRef) =>
  askingAboutFrames('Move', (all) => movePhotos(all, to))(ids);

export async function putBack(): Promise<void> {
  const isConfirmed = await confirm({
    title: 'Put back the last moved photos?',
    message:
      'The photos that were last renamed or moved get their former names and folders back, also after a restart.',
    action: 'Put back',
  });
  if (isConfirmed) await runTask('filing.putBack', {});
}

export async function askAndMovePhotos(ids: number[], what: string): Promise<void> {
  const [first] = await engine.call('photos.details', { ids: ids.slice(0, 1) });
  const to = first && (await pickFolder(`Move ${what} to a folder`, first.folder.id));
  if (to) await movePhotos(ids, to);
}

export async function makeFolder(parent: FolderRef, parentName: string): Promise<void> {
  const name = await askName({ title: `New folder in “${parentName}”`, action: 'Create', problem });
  const answer = name ? await runTask('filing.makeFolder', { parent, name }) : undefined;
  if (answer) reveal(answer.folder);
}

export async function renameFolder(folder: FolderRef, initial: string): Promise<void> {
  const hint = () => 'It is renamed on the disk.';
  const name = await askName({ title: 'Rename folder', action: 'Rename', initial, hint, problem });
  if (name && name !== initial) await relocate(folder, () => runTask('filing.renameFolder', { folder, name }));
}

const moveFolder = (folder: FolderRef, to: FolderRef) =>
  relocate(folder, () => runTask('filing.moveFolder', { folder, to }));

export async function askAndMoveFolder(folder: FolderRef): Promise<void> {
  const to = await pickFolder(`Move “${baseName(folder.subpath)}” into a folder`, folder.id, folder);
  if (to) await moveFolder(folder, to);
}

/** It asks first, since a slip of the pointer can drag a row on to its neighbour. */
export async function dropFolder(folder: FolderRef, to: FolderRef, toName: string): Promise<void> {
  if (isWithinFolder(to, folder) || rowKeyOf(parentOf(folder)) === rowKeyOf(to)) return;
  const isConfirmed = await confirm({
    title: `Move “${baseName(folder.subpath)}” into “${toName}”?`,
    message: 'The folder is moved on the disk, with everything in it.',
    action: 'Move',
  });
  if (isConfirmed) await moveFolder(folder, to);
}

export const deleteFolder = (folder: FolderRef) => runTask('filing.deleteFolder', { folder });
