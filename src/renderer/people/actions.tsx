import type { Face, Person } from '../../shared/contract/people.ts';
import { faceExample } from '../../shared/faces.ts';
import { attempt, edit } from '../engine/edits.ts';
import { queryClient, useCall } from '../engine/queries.ts';
import { goTo } from '../navigation/collections.ts';
import { currentView, navigate, replaceView } from '../navigation/navigation.ts';
import { NameField } from '../organise/NameField.tsx';
import { addToTray, findSimilar } from '../search/query/actions.ts';
import { groupInfo } from '../search/trays/groupInfo.ts';
import { Dialog, openDialog } from '../ui/Dialog.tsx';
import type { MenuItems } from '../ui/Menu.tsx';
import { confirm } from '../ui/questions.tsx';
import { toast } from '../ui/toast.tsx';
import { FacePicture } from './FacePicture.tsx';
import styles from './People.module.css';

/** Leaves out everyone without a name. */
const NAMED_ONLY = { minPhotos: Number.MAX_SAFE_INTEGER };

interface NameQuestion {
  face?: Face;
  hint: string;
  /** The name to replace. It is not offered, so that its spelling can be corrected. */
  former?: string | null;
}

function NameDialog({ face, hint, former, close }: NameQuestion & { close(name?: string): void }) {
  const people = useCall('people.list', NAMED_ONLY).data ?? [];
  return (
    <Dialog title={former ? `Rename ${former}` : 'Who is this?'} onClose={() => close()}>
      {face && <FacePicture face={face} className={styles.portrait} />}
      <NameField
        label="Name"
        hint={hint}
        choices={people.flatMap(({ name, photos }) => (name && name !== former ? [{ name, photos }] : []))}
        creates={former ? 'New name' : 'New person'}
        onPick={close}
        onDone={() => {}}
      />
    </Dialog>
  );
}

export const askWho = (question: NameQuestion) =>
  openDialog<string>((close) => <NameDialog {...question} close={close} />);

export const openPerson = (personId: number, isReviewing?: boolean): void =>
  navigate({ kind: 'people', filter: {}, personId, isReviewing });

export async function namePerson({ id, cover, name: former }: Person): Promise<void> {
  const name = await askWho({ face: cover, former, hint: 'A name that someone already has makes the two one person.' });
  const named = name && (await edit('people.name', { id, name }));
  const view = currentView();
  if (named && view.kind === 'people' && view.personId === id) replaceView({ ...view, personId: named.id });
}

export async function nameFaces(faces: Face[]): Promise<void> {
  const hint = faces.length === 1 ? 'This names only this face.' : 'This names only the selected faces.';
  const name = await askWho({ face: faces[0], hint });
  if (name) await edit('faces.name', { ids: faces.map(({ id }) => id), name });
}

/** The first name for a group is given to all of it. Any later one corrects this face alone. */
export async function nameFace(face: Face): Promise<void> {
  if (face.name !== null || face.personId === null) return nameFaces([face]);
  const name = await askWho({ face, hint: 'This also names them in the other photos where Tessera has found them.' });
  if (name) await edit('people.name', { id: face.personId, name });
}

export async function mergePeople(people: Person[]): Promise<void> {
  const names = people.flatMap(({ name }) => name ?? []);
  const message = `${new Intl.ListFormat('en').format(names)} become one person, named ${names[0]}.`;
  if (names.length > 1 && !(await confirm({ title: 'Merge these people?', message, action: 'Merge' }))) return;
  await edit('people.merge', { ids: people.map(({ id }) => id) });
}

/** The photos that show all of these people, who must have names. */
export const showPhotosOf = (people: Person[]): void =>
  goTo('listing', { tagIds: people.flatMap(({ tagId }) => tagId ?? []) });

async function findPerson(face: Face): Promise<void> {
  const person = face.personId === null ? null : await attempt('people.get', { id: face.personId });
  if (person?.tagId) showPhotosOf([person]);
  else await findSimilar([faceExample(face)]);
}

/** The ways to search by faces. */
export function searchItems(faces: Face[]): MenuItems {
  return [
    faces.length === 1 && { label: 'Find this person', run: () => findPerson(faces[0]) },
    ...(['like', 'unlike', 'neutral'] as const).map((group) => ({
      label: `Add to ${groupInfo[group].label}`,
      run: () => addToTray(faces.map(faceExample), group),
    })),
  ];
}

export async function deleteFaceData(): Promise<void> {
  const isSure = await confirm({
    title: 'Delete all face data?',
    message:
      'Tessera forgets every face and who it is, also in its backups, and removes the model. Your photos and their tags under People stay. This cannot be undone.',
    action: 'Delete face data',
    danger: true,
  });
  if (!isSure) return;
  await attempt('people.forget', {}, () => {
    queryClient.removeQueries({ type: 'inactive', predicate: ({ meta }) => meta?.topics.includes('people') === true });
    toast('Deleted all face data');
  });
}
