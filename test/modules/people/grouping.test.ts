import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { group } from '../../../src/main/modules/people/algorithm/grouping.ts';
import { type GroupedFace, NO_LOOK } from '../../../src/main/modules/people/algorithm/looks.ts';
import { faceVector } from '../../support/faces.ts';

/** Groups faces as they arrive, and writes down the result as the library does. */
function collection() {
  const faces: GroupedFace[] = [];
  let people = 100;
  return {
    faces,
    add(who: number, more: Partial<GroupedFace> = {}) {
      const id = faces.length + 1;
      const waiting = { personId: null, look: null, isClear: true, isDecided: false, rejected: [] };
      faces.push({ id, ...waiting, vector: faceVector({ who }, id), ...more });
      return faces[id - 1];
    },
    async regroup() {
      const { looks, loose } = await group({ faces });
      for (const { id, personId, faces: members } of looks) {
        const place = { personId: personId ?? ++people, look: id };
        for (const face of members) Object.assign(face, place);
      }
      for (const face of loose) Object.assign(face, { personId: null, look: NO_LOOK });
      return looks.length + loose.length;
    },
  };
}

test('an unclear face founds nobody, and joins its person once there is one', async () => {
  const { add, regroup } = collection();
  const unclear = [1, 1, 1].map((who) => add(who, { isClear: false }));
  const first = add(1);
  await regroup();
  expect(unclear.map(({ personId }) => personId)).toEqual([null, null, null]);
  const founder = first.personId;
  add(1);
  await regroup();
  expect(unclear.map(({ personId }) => personId)).toEqual([founder, founder, founder]);
});

test('in whatever batches faces come, decisions hold, people keep their ids, and a second run changes nothing', async () => {
  const arrival = fc.record({
    who: fc.integer({ min: 1, max: 4 }),
    isClear: fc.boolean(),
    said: fc.constantFrom('nothing', 'nothing', 'nothing', 'is', 'is not'),
    person: fc.integer({ min: 1, max: 3 }),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(fc.array(arrival, { maxLength: 8 }), { minLength: 1, maxLength: 5 }), async (batches) => {
      const { faces, add, regroup } = collection();
      const decided = new Map<GroupedFace, number>();
      for (const batch of batches) {
        for (const { who, isClear, said, person } of batch) {
          const isDecided = said === 'is';
          const rejected = said === 'is not' ? [person] : [];
          const face = add(who, { isClear, isDecided, personId: isDecided ? person : null, rejected });
          if (isDecided) decided.set(face, person);
        }
        const named = faces.filter(({ personId }) => personId && personId <= 3).map((face) => ({ ...face }));
        await regroup();
        for (const { id, personId } of named) expect(faces[id - 1].personId).toBe(personId);
      }
      for (const [face, person] of decided) expect(face.personId).toBe(person);
      for (const face of faces) {
        expect(face.rejected).not.toContain(face.personId);
        if (face.isClear) expect(face.personId).not.toBeNull();
      }
      expect(await regroup()).toBe(0);
    }),
    { numRuns: 60 },
  );
});
