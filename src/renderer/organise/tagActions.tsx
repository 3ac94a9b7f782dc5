import type { Tag } from '../../shared/contract/organise.ts';
import { tagKey } from '../../shared/tagPaths.ts';
import { flatten } from '../../shared/trees.ts';
import { isTyping } from '../commands/listen.ts';
import { engine } from '../engine/client.ts';
import { edit } from '../engine/edits.ts';
import { Dialog, openDialog } from '../ui/Dialog.tsx';
import { askName } from '../ui/questions.tsx';
import { tagChoice } from './completion.ts';
import { NameField } from './NameField.tsx';

/** All tags but this one and those below it. */
async function othersThan({ path }: Tag): Promise<Tag[]> {
  return flatten(await engine.call('tags.list', {})).filter((other) => !`${other.path}/`.startsWith(`${path}/`));
}

/** A merge takes away the row that had the focus, so the row of the tag that remains gets it. */
async function moveTag({ id }: Tag, to: string, others: Tag[]): Promise<void> {
  const into = others.find(({ path }) => tagKey(path) === tagKey(to));
  if (!(await edit('tags.rename', { id, to })) || !into || isTyping()) return;
  document.querySelector<HTMLElement>(`nav [aria-label=Tags] [data-row][title="${CSS.escape(into.path)}"]`)?.focus();
}

export async function renameTag(tag: Tag): Promise<void> {
  const others = await othersThan(tag);
  const taken = new Set(others.map(({ path }) => tagKey(path)));
  const hint = (name: string) =>
    taken.has(tagKey(name)) ? 'This tag exists, so the two will merge.' : 'A slash nests it, as in Places/Rome.';
  const to = await askName({ title: 'Rename tag', action: 'Rename', initial: tag.path, hint });
  if (to && to !== tag.path) await moveTag(tag, to, others);
}

export async function mergeTag(tag: Tag): Promise<void> {
  const others = await othersThan(tag);
  const choices = others.map(tagChoice);
  const to = await openDialog<string>((close) => (
    <Dialog title={`Merge “${tag.path}”`} onClose={() => close()}>
      <NameField
        label="Merge into"
        hint={choices.length > 0 ? 'Its photos get the tag that you choose instead.' : 'There is no other tag yet.'}
        choices={choices}
        onPick={close}
        onDone={() => {}}
      />
    </Dialog>
  ));
  if (to) await moveTag(tag, to, others);
}
