import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { foldStacks } from '../../src/renderer/culling/fold.ts';

const photo = fc.record({ stack: fc.nat(3), rank: fc.nat(), isListed: fc.boolean(), isWanted: fc.boolean() });

test('folding hides no wanted photo, and every hidden one is behind a cover on show', async () => {
  await fc.assert(
    fc.property(fc.array(photo, { maxLength: 20 }), fc.array(fc.nat(20), { maxLength: 2 }), (made, opened) => {
      const all = made.map((each, index) => ({ ...each, id: index + 1 }));
      const stacks = [1, 2, 3].map((number) => {
        const frames = all.filter(({ stack }) => stack === number).sort((a, b) => a.rank - b.rank);
        const [ids, wanted] = [frames, frames.filter(({ isWanted }) => isWanted)].map((some) =>
          some.map(({ id }) => id),
        );
        return { kind: 'burst' as const, ids, wanted, rejected: [], suggested: null };
      });
      const ids = all.filter(({ isListed }) => isListed).map(({ id }) => id);
      const days = [{ day: '2024-06-01', count: ids.length }];
      const { photos, stacks: listed } = foldStacks({ ids, aspects: ids, days }, stacks, new Set(opened));

      const reached = photos.ids.flatMap((id) => [id, ...(listed.get(id)?.cover === id ? listed.get(id)!.folded : [])]);
      expect(reached.toSorted((a, b) => a - b)).toEqual(ids);
      for (const id of ids) if (all[id - 1].isWanted || opened.includes(id)) expect(photos.ids).toContain(id);
      expect(photos.aspects).toEqual(photos.ids);
      expect(photos.days[0].count).toBe(photos.ids.length);
    }),
  );
});
