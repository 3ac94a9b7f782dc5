import { accessSync, constants, existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import type { Exported } from '../../../../shared/contract/exports.ts';
import type { CheckedInput } from '../../../../shared/contract/index.ts';
import { TesseraError, toErrorData } from '../../../../shared/errors.ts';
import type { ExportOptions } from '../../../../shared/exporting.ts';
import { portableName } from '../../../../shared/namePattern.ts';
import { reasonFor } from '../../../../shared/reasons.ts';
import { expandHome } from '../../../disk/expandHome.ts';
import { makeFolder } from '../../../disk/makeFolder.ts';
import { removeAbandonedFiles } from '../../../disk/temporaryFiles.ts';
import { assertStillAtPath } from '../../../indexing/identity/stillAtPath.ts';
import type { Db } from '../../../library/db.ts';
import { beginOperation, endOperation, unlessDiskFull } from '../../../library/journal.ts';
import { withStackMembers } from '../../../library/stacks.ts';
import type { EngineContext, RunningTask } from '../../context.ts';
import { exporting } from '../operations.ts';
import { type Destination, folderDestination, writeNewFolder } from './destinations.ts';
import { GALLERY_PAGE, gallery } from './gallery/gallery.ts';
import { stemFor } from './names.ts';
import { converter, originals } from './outputs.ts';
import { checkedOptions } from './presets.ts';
import { coversAmong, shotsOf } from './shots.ts';
import { type Outcome, type Plan, writeShots } from './writeShots.ts';
import { writeNewZip } from './zip.ts';

type Request = CheckedInput<'files.export'>;

const UNNAMED = 'Photos';

function madeFolder(asked: string, subfolder?: string): string {
  const parent = expandHome(asked);
  if (!isAbsolute(parent)) throw new TesseraError('invalid-input', `“${asked}” is not a folder’s whole path.`);
  const folder = join(parent, subfolder ? portableName(subfolder) : '');
  try {
    makeFolder(folder);
    accessSync(folder, constants.W_OK);
    return folder;
  } catch (error) {
    throw new TesseraError('invalid-input', `Photos cannot be exported to ${folder}. ${reasonFor(error)}`);
  }
}

/** Notes each folder that may hold hidden files, for the launch after a kill. Photos must get off a full disk anyway. */
function journal(db: Db) {
  const entries = new Map<string, number | undefined>();
  return {
    note(folder: string): void {
      if (entries.has(folder)) return;
      removeAbandonedFiles(folder);
      entries.set(
        folder,
        unlessDiskFull(() => beginOperation(db, exporting, { folder })),
      );
    },
    end(): void {
      for (const [folder, entry] of entries) {
        // A worker that was stopped, or that crashed, may have left one of its own.
        removeAbandonedFiles(folder);
        // A drive that has gone has taken its hidden files along. The entry removes them once it is back.
        if (entry && existsSync(folder)) unlessDiskFull(() => endOperation(db, entry));
      }
    },
  };
}

/** `finish` adds what follows the photos. */
function planOf(context: EngineContext, request: Request, options: ExportOptions, signal: AbortSignal) {
  const { db } = context;
  const withMembers = options.format === 'original';
  const covers = coversAmong(db, request.ids, { oldestFirst: request.oldestFirst, withMembers });
  const files = withMembers ? withStackMembers(db, request.ids) : covers;
  // These are opened on other systems.
  const isPortable = options.zip || options.gallery;
  const plan: Plan & { finish?(destination: Destination): Promise<unknown> } = {
    shots: shotsOf(db, covers, new Set(files)),
    total: files.length,
    check: ({ id }) => assertStillAtPath(context, id),
    stemOf: (shot) => stemFor(shot, options.pattern, covers.length, isPortable),
    outputsOf: originals(context, options, (ending) => (isPortable ? portableName(`_${ending}`).slice(1) : ending)),
  };
  if (withMembers) return plan;
  const convert = converter(context, options, signal);
  if (options.gallery)
    return { ...plan, ...gallery(request.name ?? UNNAMED, convert, options.longSide, request.coverId) };
  plan.outputsOf = ({ files: [photo] }) => [
    photo.kind === 'video' && !request.posters ? convert.video(photo) : convert.picture(photo),
  ];
  return plan;
}

/** A ZIP or a gallery is kept only if it was finished, since a part of one would be sent as if it were whole. */
async function pack(path: string, asZip: boolean, plan: ReturnType<typeof planOf>, task: RunningTask) {
  const abandon = new AbortController();
  const notWanted = new Error('It was stopped, or would be empty.');
  const stop = () => abandon.abort(task.signal.reason);
  let outcome: Outcome = { written: [], failures: [], exported: 0, isStopped: false };
  async function fill(destination: Destination): Promise<void> {
    // Nothing will be kept, so a large file under way is not worth waiting for.
    task.signal.addEventListener('abort', stop);
    outcome = await writeShots(plan, destination, task, abandon);
    task.signal.removeEventListener('abort', stop);
    abandon.signal.throwIfAborted();
    if (outcome.isStopped || outcome.exported === 0) throw notWanted;
    await plan.finish?.(destination);
  }
  try {
    const written = asZip
      ? await writeNewZip(path, abandon, fill)
      : join(await writeNewFolder(path, fill), GALLERY_PAGE);
    return { written: [written], failures: outcome.failures, packed: outcome.exported };
  } catch (error) {
    if (error === notWanted || error === task.signal.reason)
      return { written: [], failures: outcome.failures, packed: 0 };
    const code = toErrorData(error).code === 'disk-full' ? 'disk-full' : 'unreadable';
    throw new TesseraError(code, `${path} was not written. ${reasonFor(error)}`);
  }
}

export async function exportPhotos(context: EngineContext, request: Request, task: RunningTask): Promise<Exported> {
  const { ids, folder: asked, name, oldestFirst, posters, coverId, taskId, ...choices } = request;
  const options = checkedOptions(choices);
  const isPacked = options.zip || options.gallery;
  const folder = madeFolder(asked, isPacked ? undefined : name);
  const plan = planOf(context, request, options, task.signal);
  const folders = journal(context.db);
  try {
    folders.note(folder);
    if (isPacked) {
      const stem = portableName((name ?? UNNAMED).replace(/(?<=.)\.zip$/i, ''));
      return await pack(join(folder, options.zip ? `${stem}.zip` : stem), options.zip, plan, task);
    }
    const destination = folderDestination(folder, folders.note);
    const { written, failures, exported } = await writeShots(plan, destination, task, new AbortController());
    return { written, failures, sidecars: written.length - exported || undefined };
  } finally {
    folders.end();
  }
}
