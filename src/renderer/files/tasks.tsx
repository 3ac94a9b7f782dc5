// Shows each of the engine's tasks while it runs, and reports its outcome.

import type { Trashed } from '../../shared/contract/files.ts';
import type { Input, Output, TaskName } from '../../shared/contract/index.ts';
import type { Task } from '../../shared/contract/tasks.ts';
import { countedItems } from '../../shared/plural.ts';
import { REVERSAL_TASK } from '../../shared/reversalTask.ts';
import { engine } from '../engine/client.ts';
import { follow } from '../engine/edits.ts';
import { noteTask } from '../engine/tasks.ts';
import { filingTask } from '../filing/outcome.ts';
import { endImport, importSummary } from '../ingest/outcome.tsx';
import { openDialog } from '../ui/Dialog.tsx';
import { baseName, countOf, foldersFromShared } from '../ui/format.ts';
import { report } from './report.tsx';
import { TaskDialog } from './TaskDialog.tsx';

/** A task that ends sooner, such as trashing one photo, would only flash its dialog. */
const DIALOG_AFTER_MS = 300;

interface Presentation<Name extends TaskName> {
  title: string;
  /** What its progress counts. */
  unit: string;
  /** It can take long for a single item, and follows a dialog anyway. */
  isShownAtOnce?: boolean;
  summary(answer: Output<Name>): string;
  /** Takes the place of the usual report. */
  onEnd?(answer: Output<Name>, summary: string): void;
}

export const trashSummary = ({ trashed, videos = 0 }: Trashed) =>
  `Moved ${countedItems(trashed, videos, countOf)} to the trash`;

/** The last name that all the paths' folders share, since a pattern may have made subfolders. */
const commonFolder = (paths: string[]): string => foldersFromShared(paths)[0][0] || '/';

function exportSummary({ written, packed, sidecars = 0 }: Output<'files.export'>): string {
  if (written.length === 0) return 'Nothing was exported';
  const where = packed && written[0].endsWith('.zip') ? baseName(written[0]) : commonFolder(written);
  const along = sidecars > 0 ? ` and ${countOf(sidecars, 'sidecar')}` : '';
  return `Exported ${countOf(packed ?? written.length - sidecars, 'file')}${along} to “${where}”`;
}

const presentations: { [Name in TaskName]: Presentation<Name> } = {
  'files.export': { title: 'Exporting', unit: 'file', isShownAtOnce: true, summary: exportSummary },
  'files.trash': { title: 'Moving photos to the trash', unit: 'photo', summary: trashSummary },
  'duplicates.resolveExact': {
    title: 'Moving identical files to the trash',
    unit: 'group',
    isShownAtOnce: true,
    summary: trashSummary,
  },
  'ingest.survey': {
    title: 'Looking for new photos',
    unit: 'photo',
    summary: ({ shots }) => `Found ${countOf(shots.length, 'new photo')}`,
  },
  'ingest.run': { title: 'Importing', unit: 'photo', isShownAtOnce: true, summary: importSummary, onEnd: endImport },
  'filing.rename': filingTask('Renaming photos', 'photo'),
  'filing.move': filingTask('Moving photos', 'photo'),
  'filing.putBack': filingTask('Putting photos back', 'photo'),
  'filing.makeFolder': filingTask('Making the folder', 'folder'),
  'filing.renameFolder': filingTask('Renaming the folder', 'folder'),
  'filing.moveFolder': filingTask('Moving the folder', 'file'),
  'filing.deleteFolder': filingTask('Deleting the folder', 'folder'),
  'sidecars.write': {
    title: 'Writing sidecars',
    unit: 'photo',
    summary: ({ written }) => `Wrote ${countOf(written, 'sidecar')}`,
  },
};

async function showUntil<Answer>(
  outcome: Promise<Answer>,
  id: string,
  { title, unit, isShownAtOnce }: Pick<Presentation<TaskName>, 'title' | 'unit' | 'isShownAtOnce'>,
): Promise<Answer> {
  const open = () =>
    openDialog((close) => {
      outcome.then(() => close());
      return <TaskDialog id={id} title={title} unit={unit} />;
    });
  const timer = isShownAtOnce ? void open() : setTimeout(open, DIALOG_AFTER_MS);
  return outcome.finally(() => clearTimeout(timer));
}

async function show<Name extends TaskName>(name: Name, id: string, pending: Promise<Output<Name>>) {
  const { summary, onEnd } = presentations[name];
  const answer: Output<TaskName> | undefined = await showUntil(follow(name, pending), id, presentations[name]);
  if (!answer) return undefined;
  const done = `${answer.cancelled ? 'Stopped. ' : ''}${summary(answer as Output<Name>)}`;
  if (onEnd) onEnd(answer as Output<Name>, done);
  else report(done, answer.failures, 'conflicts' in answer ? answer.conflicts : []);
  return answer;
}

let shownReversal: string | undefined;

/** An undo that moves files shows its progress. Its own call reports the outcome. */
function showReversal({ id, call }: Task): void {
  if (call !== REVERSAL_TASK || id === shownReversal) return;
  shownReversal = id;
  const ended = engine.call('tasks.wait', { id }).catch(() => {});
  void showUntil(ended, id, { title: 'Moving files back', unit: 'item' });
}

engine.onEvent((event) => event.type === 'task' && showReversal(event.task));

const running = new Map<string, Promise<unknown>>();

/** The same request joins the task that is running, so a double click starts one. */
export function runTask<Name extends TaskName>(name: Name, input: Input<Name>) {
  const request = JSON.stringify([name, input]);
  const taskId = crypto.randomUUID();
  const shown =
    running.get(request) ??
    show(name, taskId, engine.call(name, { ...input, taskId })).finally(() => running.delete(request));
  running.set(request, shown);
  return shown as Promise<Output<Name> | undefined>;
}

/** Takes up the tasks that were begun before this window was loaded. */
export async function showRunningTasks(): Promise<void> {
  for (const task of await engine.call('tasks.list', {}).catch(() => [])) {
    noteTask(task);
    if (task.call === REVERSAL_TASK) showReversal(task);
    else
      void show(
        task.call as TaskName,
        task.id,
        engine.call('tasks.wait', { id: task.id }) as Promise<Output<TaskName>>,
      );
  }
}

export const writeSidecars = (ids?: number[]) => runTask('sidecars.write', { ids });
