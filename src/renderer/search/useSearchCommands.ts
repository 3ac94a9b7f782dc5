import { useEffect } from 'react';
import type { Example } from '../../shared/contract/similar.ts';
import { addPart } from '../canvas/addPart.tsx';
import { isInOverlay, isTyping } from '../commands/listen.ts';
import { anyPhotos, onePhoto, useCommands } from '../commands/registry.ts';
import { onSelectionDwell } from '../navigation/dwell.ts';
import { selectedIds } from '../navigation/selection.ts';
import { withShownSources } from '../video/frames.ts';
import { useViewer } from '../viewer/state.ts';
import { addToTray, findSimilar, newView, searchFrom, similarTo } from './query/actions.ts';
import { groupNames, type PictureSearchKind, photoExample } from './query/groups.ts';
import { redoStep, undoStep } from './query/history.ts';
import { addFiles, searchWithFiles } from './query/outside.ts';
import { prepareAnswer } from './results/answers.ts';
import { groupHandlers } from './trays/groupInfo.ts';

const withExamples = (ids: number[], use: (examples: Example[]) => unknown) =>
  withShownSources(ids, (sources) => use(sources.map((source) => ({ source }))));

const fromOnePhoto = (kind: PictureSearchKind) => ({
  when: onePhoto,
  run: (ids: number[]) => withShownSources(ids, ([source]) => searchFrom(source, kind)),
});

/** Browsers give every picture on the clipboard the same name. */
const named = (file: File) => (file.name === 'image.png' ? new File([file], 'the pasted picture') : file);

/** A pasted picture goes to the tray under the pointer or with the focus, and otherwise starts a search. */
function onPaste(event: ClipboardEvent): void {
  const files = [...(event.clipboardData?.files ?? [])].map(named);
  if (files.length === 0 || isInOverlay() || (isTyping() && event.clipboardData?.getData('text/plain'))) return;
  event.preventDefault();
  const trayThatIs = (state: string) =>
    groupNames.find((name) => document.querySelector(`[data-tray=${name}]${state}`));
  const group = trayThatIs(':hover') ?? trayThatIs(':focus-within');
  if (group) addFiles(files, group);
  else searchWithFiles(files);
}

function prepareSimilar(): void {
  const ids = selectedIds();
  if (onePhoto(ids)) prepareAnswer(newView(similarTo(ids.map(photoExample))));
}

const prepareOnDwell = () => onSelectionDwell(() => useViewer.getState().ids || prepareSimilar());

/** While the user reads a photo's menu, its most likely choice is already being answered. */
function onContextMenu({ target }: MouseEvent): void {
  if ((target as Element).closest('[role=option]')) prepareSimilar();
}

export function useSearchCommands(): void {
  useCommands({
    findSimilar: { when: anyPhotos, run: (ids) => withExamples(ids, findSimilar) },
    findLayout: fromOnePhoto('layout'),
    searchRegion: fromOnePhoto('pattern'),
    findContaining: fromOnePhoto('subimage'),
    addToCanvas: { when: onePhoto, run: (ids) => withShownSources(ids, ([source]) => addPart(source)) },
    ...groupHandlers((group) => ({
      when: anyPhotos,
      run: (ids) => withExamples(ids, (examples) => addToTray(examples, group)),
    })),
  });
  useCommands({ undo: undoStep, redo: redoStep }, 'view');
  useEffect(prepareOnDwell, []);
  useEffect(() => {
    const listening = new AbortController();
    window.addEventListener('paste', onPaste, listening);
    window.addEventListener('contextmenu', onContextMenu, listening);
    return () => listening.abort();
  }, []);
}
