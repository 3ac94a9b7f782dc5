import { MousePointerClick } from 'lucide-react';
import { useEffect } from 'react';
import { create } from 'zustand';
import type { Source } from '../../../shared/contract/query.ts';
import { onePhoto, useCommands } from '../../commands/registry.ts';
import { focusGrid } from '../../grid/gridInput.ts';
import { currentView, goBack, navigate, useNavigation } from '../../navigation/navigation.ts';
import { selectedIds } from '../../navigation/selection.ts';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/EmptyState.tsx';
import { shownSource } from '../../video/matchedFrames.tsx';
import { searchFrom } from '../query/actions.ts';
import { chooseFiles, importFiles } from '../query/outside.ts';

const prompts = {
  examples: 'Click a photo to find others like it.',
  pattern: 'Click the photo that shows what you are looking for, then mark it.',
  subimage: 'Click a crop, or choose its file, to find the photo that it was cut from.',
};
export type PhotoSearchKind = keyof typeof prompts;

interface Question {
  prompt: string;
  onChosen(source: Source): unknown;
  /** The visit that was opened only to offer photos. */
  detour?: number;
}

const useAsked = create<{ question: Question | null }>(() => ({ question: null }));
const stopAsking = () => useAsked.setState({ question: null });

/** The user may browse and filter on the way to the photo. */
export function askForPhotoTo(prompt: string, onChosen: Question['onChosen']): void {
  const hasPhotos = document.querySelector('main [role=option]') !== null;
  if (!hasPhotos) navigate({ kind: 'listing', filter: {} });
  const detour = hasPhotos ? undefined : useNavigation.getState().current.key;
  useAsked.setState({ question: { prompt, onChosen, detour } });
}

export const askForPhoto = (kind: PhotoSearchKind) =>
  askForPhotoTo(prompts[kind], (source) => searchFrom(source, kind));

function Prompt({ prompt, onChosen, detour }: Question) {
  function cancel() {
    stopAsking();
    if (useNavigation.getState().current.key === detour) goBack();
  }
  function start(source: Source | undefined) {
    if (!source) return;
    stopAsking();
    onChosen(source);
  }
  useCommands({ openPhoto: { when: onePhoto, run: ([photoId]) => start(shownSource(photoId)) } }, 'overlay');
  useEffect(() => {
    const listening = new AbortController();
    function onClick({ target }: MouseEvent) {
      const ids = selectedIds();
      if ((target as Element).closest('main [role=option]') && onePhoto(ids)) start(shownSource(ids[0]));
    }
    window.addEventListener('click', onClick, listening);
    window.addEventListener('keydown', ({ key }) => key === 'Escape' && cancel(), listening);
    // A search that was started in another way answers the question too.
    const unsubscribe = useNavigation.subscribe(
      ({ current }, before) => current.key !== before.current.key && currentView().kind === 'search' && stopAsking(),
    );
    return () => {
      listening.abort();
      unsubscribe();
    };
  });
  useEffect(focusGrid, []);
  const actions = (
    <>
      <Button onPress={() => chooseFiles(async (files) => start((await importFiles(files.slice(0, 1)))[0]))}>
        Choose a file…
      </Button>
      <Button variant="quiet" onPress={cancel}>
        Cancel
      </Button>
    </>
  );
  return (
    <Notice icon={MousePointerClick} actions={actions}>
      {prompt}
    </Notice>
  );
}

/** Shown while a search waits for its photo. */
export function PhotoPrompt() {
  const question = useAsked((asked) => asked.question);
  return question && <Prompt key={question.prompt} {...question} />;
}
