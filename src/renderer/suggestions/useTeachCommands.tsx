import { onePhoto, useCommands } from '../commands/registry.ts';
import { useView } from '../navigation/navigation.ts';
import { TagPicker } from '../organise/TagPicker.tsx';
import { Dialog, openDialog } from '../ui/Dialog.tsx';
import { canBecomeTag, reviewTag, saveAsTag, teachByBox } from './teaching.tsx';

function chooseTagToReview(): Promise<void> {
  return openDialog((close) => (
    <Dialog title="Review suggestions" onClose={() => close()}>
      <TagPicker
        label="Tag"
        hint="Give a tag to a few photos, and it finds others like them."
        isExisting
        onPick={(_, id) => id && reviewTag(id)}
        onDone={() => close()}
      />
    </Dialog>
  ));
}

export function useTeachCommands(): void {
  const view = useView();
  const search = view.kind === 'search' && canBecomeTag(view.search) ? view.search : undefined;
  useCommands({
    reviewSuggestions: { run: chooseTagToReview },
    teachByBox: { when: onePhoto, run: ([photoId]) => teachByBox(photoId) },
    saveAsTag: search && { run: () => saveAsTag(search) },
  });
}
