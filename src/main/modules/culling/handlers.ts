import type { cullingCalls, Flag } from '../../../shared/contract/culling.ts';
import type { Change } from '../../../shared/contract/organise.ts';
import { TesseraError } from '../../../shared/errors.ts';
import { counted } from '../../../shared/plural.ts';
import { getPhotos } from '../../library/listing.ts';
import { markWithStackMembers } from '../../library/markWithStackMembers.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { rejectedPhotos, setFlag, unwantedAmong, withoutCoverLeft } from './flags.ts';
import { chooseCover, leaveStacks, listStacks, makeStack } from './stacks.ts';

const VERBS: Record<Flag, string> = { picked: 'Picked', rejected: 'Rejected', none: 'Took the flag off' };

export function cullingHandlers({ db, history }: EngineContext): HandlersOf<typeof cullingCalls> {
  const edit = (work: () => Change) => history.edit(['marks'], work);

  function flagPhotos(ids: number[], flag: Flag): Change {
    const asked = new Set(ids);
    // It is given those that were asked for, and then their members.
    const apply = (some: number[]) =>
      setFlag(db, flag === 'rejected' && !asked.has(some[0]) ? withoutCoverLeft(db, some) : some, flag);
    return markWithStackMembers(db, ids, apply, (photos) => `${VERBS[flag]} ${photos}`);
  }

  return {
    'photos.flag': ({ ids, flag }) => edit(() => flagPhotos(ids, flag)),

    'photos.pickOnly': ({ ids, among }) =>
      edit(() => {
        const picked = flagPhotos(ids, 'picked').changed;
        const rejected = flagPhotos(unwantedAmong(db, among), 'rejected').changed;
        return { changed: picked + rejected, label: `Kept ${counted(new Set(ids).size)} and rejected ${rejected}` };
      }),

    'photos.rejected': ({ filter }) => rejectedPhotos(db, filter),

    'stacks.list': ({ filter, ids }) => listStacks(db, filter, ids),

    'stacks.make': ({ ids, coverId }) =>
      edit(() => {
        const frames = getPhotos(db, [...new Set(ids)]).map(({ id }) => id);
        if (frames.length < 2) throw new TesseraError('invalid-input', 'A stack needs at least two photos.');
        makeStack(db, frames);
        if (coverId && frames.includes(coverId)) chooseCover(db, coverId);
        return { changed: frames.length, label: `Stacked ${counted(frames.length)}` };
      }),

    'stacks.leave': ({ ids }) =>
      edit(() => {
        const changed = leaveStacks(db, ids);
        return { changed, label: `Unstacked ${counted(changed)}` };
      }),

    'stacks.setCover': ({ id }) =>
      edit(() => {
        const [photo] = getPhotos(db, [id]);
        if (!chooseCover(db, id)) throw new TesseraError('invalid-input', 'That photo is in no stack.');
        if (photo.rating < 0) throw new TesseraError('invalid-input', 'A rejected photo cannot be the cover.');
        return { changed: 1, label: `Made ${photo.name} the cover` };
      }),
  };
}
