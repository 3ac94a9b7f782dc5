import { existsSync } from 'node:fs';
import type { CheckedInput } from '../../../shared/contract/index.ts';
import type { Change } from '../../../shared/contract/organise.ts';
import type { peopleCalls, Question } from '../../../shared/contract/people.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { counted } from '../../../shared/plural.ts';
import { area, intersection, intersectionOverUnion, WHOLE } from '../../../shared/regions.ts';
import { isSameFace } from '../../media/faceRegions.ts';
import { isInstalled } from '../../models/catalogue.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { qualityOf } from './algorithm/descriptor.ts';
import { doubtfulFaces } from './algorithm/questions.ts';
import { assign, confirm, facesOfPerson, giveName, merge, reject, remove, withUnlistedTwins } from './decisions.ts';
import { derivedFacesOf, hasVectors } from './derivedFaces.ts';
import { facePicturesFolder, filesOf } from './facePictures.ts';
import { addFace, facesOf, frameOf, getFaces, rectIn, type StoredFace } from './faces.ts';
import { forgetFaces } from './forget.ts';
import { facesInPhoto, facesOfPeople, listedFacesWithIds, listPeople } from './listing.ts';
import { getPerson, makePersonWithTag, makeTagNamed, nameOf, peopleTags, type StoredPerson } from './people.ts';
import { allFaces } from './snapshot.ts';
import { peopleUpkeep } from './upkeep.ts';

const called = ({ path }: StoredPerson) => nameOf(path) ?? 'this person';
const countedPeople = (count: number) => (count === 1 ? '1 person' : `${count} people`);

export function peopleHandlers(context: EngineContext): HandlersOf<typeof peopleCalls> {
  const { db, history, libraryPaths, mode, scopeOf, workers } = context;
  const catchUp = context.shared(peopleUpkeep);
  const facesAt = (ids: number[]) => withUnlistedTwins(db, getFaces(db, ids));
  const personNamed = (name: string) => makePersonWithTag(db, makeTagNamed(db, name));

  /** A window shows what there is, and hears of the rest. A command has only this one answer. */
  async function query<Answer>(read: () => Answer | Promise<Answer>): Promise<Answer> {
    if (mode === 'once') await catchUp();
    return read();
  }

  async function edit<Result extends Change>(work: () => Result): Promise<Result> {
    const result = history.edit(['people', 'marks', 'searches'], work);
    // The edit stands whatever becomes of grouping, which is tried again and reports its own faults.
    const regrouped = catchUp().catch(() => {});
    if (mode === 'once') await regrouped;
    return result;
  }

  async function questions({ id, top }: CheckedInput<'people.questions'>): Promise<Question[]> {
    const closed = new Set(db.values<number>('SELECT id FROM people WHERE tag_id OR hidden'));
    // Some are in photos that are not on show.
    const ids = doubtfulFaces(await allFaces(context), id, closed).slice(0, 4 * top);
    const listed = new Map(listedFacesWithIds(db, ids).map((face) => [face.id, face]));
    const photosOf = (other: number | null) =>
      other && other !== id ? listPeople(db, scopeOf({}), { id: other })[0].photos : 1;
    return ids
      .flatMap((faceId) => listed.get(faceId) ?? [])
      .slice(0, top)
      .map((face) => ({ face, photos: photosOf(face.personId) }));
  }

  function answer({ id, same, different }: CheckedInput<'people.answer'>): Change {
    if (!new Set(same).isDisjointFrom(new Set(different)))
      throw new TesseraError('invalid-input', 'A face cannot be both the same person and a different one.');
    const person = getPerson(db, id);
    const groupOf = ({ personId }: StoredFace) =>
      personId && personId !== id && !getPerson(db, personId).tagId ? personId : undefined;
    const [yes, no] = [facesAt(same), facesAt(different)];
    const groupsOf = (faces: StoredFace[]) => [...new Set(faces.flatMap((face) => groupOf(face) ?? []))];
    const [joining, alone] = [groupsOf(yes), yes.filter((face) => !groupOf(face))];
    const refused = groupsOf(no).flatMap((other) => (joining.includes(other) ? [] : facesOfPerson(db, other)));
    for (const other of joining) merge(db, getPerson(db, other), person);
    const changed = joining.length + assign(db, alone, id) + reject(db, [...facesAt(different), ...refused], id);
    return { changed, label: `Answered for ${counted(same.length + different.length, 'face')} of ${called(person)}` };
  }

  async function draw({ photoId, name, ...input }: CheckedInput<'faces.draw'>) {
    const rect = intersection(input.rect, WHOLE);
    if (area(rect) === 0) throw new TesseraError('invalid-input', 'Draw a box around the face.');
    const { key } = context.pictures.resolve({ photoId });
    const modelsFolder = libraryPaths.models;
    // Without a vector the face teaches nothing, but it still has its name.
    const found = isInstalled(modelsFolder, 'faces')
      ? await workers.run('findFaceAt', { ...filesOf(context, key), modelsFolder, rect }).catch(() => null)
      : null;
    const vectors = derivedFacesOf(context);
    return edit(() => {
      const frame = frameOf(db, photoId);
      if (frame?.pictureKey !== key) throw new TesseraError('conflict', 'The photo has just changed. Draw it again.');
      // Also one that was removed. Matching keeps only one face in a place.
      const [known] = facesOf(db, photoId)
        .flatMap((face) => {
          const box = face.seconds === null && rectIn(frame, face);
          return box && isSameFace(box, rect) ? { ...face, overlap: intersectionOverUnion(box, rect) } : [];
        })
        .sort((a, b) => b.overlap - a.overlap);
      if (known?.removed) db.run('UPDATE faces SET removed = 0 WHERE id = ?', known.id);
      const quality = found ? qualityOf(found) : 0;
      const id = known?.id ?? addFace(db, { ...frame, photoId, rect, quality, drawn: 1, decidedBy: 'user' });
      if (!known) vectors.setVector(id, key, found?.vector);
      const named = name ? assign(db, facesAt([id]), personNamed(name)) : 0;
      return {
        id,
        changed: known && !known.removed ? named : 1,
        label: name ? `Added the face of ${name}` : 'Added a face',
      };
    });
  }

  return {
    'people.list'(wanted) {
      // No face has its picture yet, so the window is about to wait for the workers.
      if (mode === 'watch' && hasVectors(db) && !existsSync(facePicturesFolder(libraryPaths))) workers.warmUp();
      return query(() => listPeople(db, scopeOf({}), wanted));
    },
    'people.get': ({ id }) => query(() => listPeople(db, scopeOf({}), { id }).at(0) ?? null),
    'people.tags': () => peopleTags(db),
    'people.faces': ({ ids }) => query(() => facesOfPeople(db, ids)),
    'people.questions': (input) => query(() => questions(input)),
    'people.answer': (input) => edit(() => answer(input)),

    'people.name': ({ id, name }) =>
      edit(() => {
        const now = giveName(db, getPerson(db, id), name);
        const person = getPerson(db, now ?? id);
        const label = person.id === id ? `Named ${called(person)}` : `Merged with ${called(person)}`;
        return { id: person.id, changed: now ? 1 : 0, label };
      }),
    'people.merge': ({ ids }) =>
      edit(() => {
        const people = [...new Set(ids)].map((id) => getPerson(db, id));
        const into = people.find(({ tagId }) => tagId) ?? people[0];
        for (const person of people) if (person !== into) merge(db, person, into);
        return { id: into.id, changed: people.length - 1, label: `Merged ${countedPeople(people.length)}` };
      }),
    'people.hide': ({ ids, hidden }) =>
      edit(() => {
        const people = [...new Set(ids)].map((id) => getPerson(db, id)).filter((one) => !one.hidden === hidden);
        for (const { id, tagId } of people) {
          db.run('UPDATE people SET hidden = ? WHERE id = ?', Number(hidden), id);
          if (hidden && !tagId) confirm(db, id);
        }
        return { changed: people.length, label: `${hidden ? 'Hid' : 'Showed'} ${countedPeople(people.length)}` };
      }),
    'people.setCover': ({ id, faceId }) =>
      edit(() => {
        const [person, faces] = [getPerson(db, id), getFaces(db, [faceId])];
        if (faces[0].personId !== id) throw new TesseraError('invalid-input', `That face is not ${called(person)}.`);
        const changed = db.run('UPDATE people SET cover_id = @faceId WHERE id = @id AND cover_id IS NOT @faceId', {
          id,
          faceId,
        });
        confirm(db, id, faces);
        return { changed, label: `Chose a cover for ${called(person)}` };
      }),
    'people.forget': () => forgetFaces(context),

    'faces.inPhoto': ({ photoId }) => query(() => facesInPhoto(db, photoId)),
    'faces.name': ({ ids, name }) =>
      edit(() => ({
        changed: ids.length > 0 ? assign(db, facesAt(ids), personNamed(name)) : 0,
        label: `Named ${counted(ids.length, 'face')} ${name}`,
      })),
    'faces.reject': ({ ids }) =>
      edit(() => {
        const groups = [...Map.groupBy(facesAt(ids), ({ personId }) => personId)];
        const changed = groups.reduce((sum, [id, faces]) => sum + (id ? reject(db, faces, id) : 0), 0);
        return { changed, label: `Took ${counted(ids.length, 'face')} from their person` };
      }),
    'faces.draw': draw,
    'faces.remove': ({ ids }) =>
      edit(() => ({ changed: remove(db, facesAt(ids)), label: `Removed ${counted(ids.length, 'face')}` })),
  };
}
