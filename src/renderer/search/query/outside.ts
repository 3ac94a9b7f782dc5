// Pictures that are dropped, pasted or chosen from outside the library.

import type { Source } from '../../../shared/contract/query.ts';
import { MAX_UPLOAD_BYTES } from '../../../shared/limits.ts';
import { desktop } from '../../engine/client.ts';
import { attempt } from '../../engine/edits.ts';
import { callOptions, queryClient } from '../../engine/queries.ts';
import { draggedPhotos } from '../../grid/drag.ts';
import { currentView } from '../../navigation/navigation.ts';
import { toast, toastError } from '../../ui/toast.tsx';
import { shownSource } from '../../video/matchedFrames.tsx';
import { answerOptions } from '../results/answers.ts';
import { addToTray, findSimilar, openSearch, showResults } from './actions.ts';
import type { GroupName } from './groups.ts';
import { isGroupView, viewOf } from './state.ts';

const MAX_FILES = 200;
const TOAST_DELAY_MS = 700;

function toBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    if (file.size > MAX_UPLOAD_BYTES)
      throw new Error(`${file.name} is too large to be an example. The limit is ${MAX_UPLOAD_BYTES / 1e6} MB.`);
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^data:[^,]*,?/, ''));
    reader.onerror = () => reject(new Error(`${file.name} could not be read. Use a picture file, not a folder.`));
    reader.readAsDataURL(file);
  });
}

async function importFile(file: File): Promise<Source[]> {
  try {
    // A pasted picture has no path, even on the desktop.
    const path = desktop?.pathOf(file);
    const picture = await attempt('pictures.import', {
      file: path ? { path } : { name: file.name, base64: await toBase64(file) },
    });
    if (picture) queryClient.setQueryData(callOptions('pictures.get', { source: picture.source }).queryKey, picture);
    return picture ? [picture.source] : [];
  } catch (error) {
    toastError(error);
    return [];
  }
}

/** A file that cannot be read is reported, and left out. */
export async function importFiles(files: readonly File[]): Promise<Source[]> {
  if (files.length > MAX_FILES) {
    toast(`Up to ${MAX_FILES} files can be examples at once. Add their folder to use more.`, { failed: true });
    return [];
  }
  const sources: Source[] = [];
  for (const file of files) {
    const slow = setTimeout(() => toast(`Reading ${file.name}…`), TOAST_DELAY_MS);
    sources.push(...(await importFile(file)));
    clearTimeout(slow);
  }
  return sources;
}

/** The first of the dragged photos, as its tile shows it, or else the first of the dropped files. */
export async function droppedSource(data: DataTransfer): Promise<Source | undefined> {
  const [photoId] = draggedPhotos(data);
  return photoId ? shownSource(photoId) : (await importFiles([...data.files].slice(0, 1)))[0];
}

const toExamples = (sources: Source[]) => sources.map((source) => ({ source }));

export async function addFiles(files: readonly File[], group: GroupName): Promise<void> {
  const sources = await importFiles(files);
  if (sources.length === 0) return;
  addToTray(toExamples(sources), group);
  if (group === 'like') showResults();
}

/** An original is sought in the whole library, whatever filter the open search has. */
const originalOf = (source: Source) => viewOf({ kind: 'subimage', query: { source } });

async function isCropOfAPhoto(source: Source): Promise<boolean> {
  const options = answerOptions(originalOf(source));
  const answer = await queryClient.fetchQuery(options).catch(() => undefined);
  return answer !== undefined && answer.good > 0;
}

/** For files that were aimed at no tray. A crop finds its original; any other picture is an example. */
export async function searchWithFiles(files: readonly File[]): Promise<void> {
  const sources = await importFiles(files);
  const [first] = sources;
  if (!first) return;
  const view = currentView();
  const looksForCrops = view.kind === 'search' && view.search.kind === 'subimage';
  if (sources.length === 1 && (looksForCrops || ('outsideId' in first && (await isCropOfAPhoto(first))))) {
    openSearch(originalOf(first));
  } else if (isGroupView(view)) {
    addToTray(toExamples(sources), 'like');
  } else {
    findSimilar(toExamples(sources));
  }
}

export function chooseFiles(onChosen: (files: File[]) => unknown): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  input.onchange = () => onChosen([...(input.files ?? [])]);
  input.click();
}
