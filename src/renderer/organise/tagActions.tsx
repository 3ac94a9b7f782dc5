import type { Tag } from '../../shared/contract/organise.ts';
import { tagKey } from '../../shared/tagPaths.ts';
import { flatten } from '../../shared/trees.ts';
import { engine } from '../engine/client.ts';
import { edit } from '../engine/edits.ts';
import { Dialog, openDialog } from '../ui/Dialog.tsx';
import { askName } from '../ui/questions.tsx';
import { NameField } from './NameField.tsx';

/** All tags but this one and those below it. */
async function othersThan({ path }: Tag): Promise<Tag[]> {
  return flatten(await engine.call('tags.list', {})).filter((other) => !`${other.path}/`.startsWith(`${path}/`));
}

export async function renameTag(tag: Tag): Promise<void> {
  const taken = new Set((await othersThan(tag)).map(({ path }) => tagKey(path)));
  const hint = (name: string) =>
    taken.has(tagKey(name)) ? 'This tag exists, so the two will merge.' : 'A slash nests it, as in Places/Rome.';
  const to = await askName({ title: 'Rename tag', action: 'Rename', initial: tag.path, hint });
  if (to && to !== tag.path) await edit('tags.rename', { id: tag.id, to });
}

export async function mergeTag(tag: Tag): Promise<void> {
  const choices = (await othersThan(tag)).map(({ path, photos }) => ({ name: path, photos }));
  await openDialog((close) => (
    <Dialog title={`Merge “${tag.path}”`} onClose={() => close()}>
      <NameField
        label="Merge into"
        hint={choices.length > 0 ? 'Its photos get the tag that you choose instead.' : 'There is no other tag yet.'}
        choices={choices}
        onPick={(to) => edit('tags.rename', { id: tag.id, to })}
        onDone={() => close()}
      />
    </Dialog>
  ));
}
