import type { Command } from '@commander-js/extra-typings';
import { counted } from '../../../../shared/plural.ts';
import type { CommandContext } from '../context.ts';
import { filteredCommand, toFilter } from '../filters.ts';
import { pathsOf } from '../lookup.ts';

export function addPilesCommand(program: Command, { answer }: CommandContext): void {
  filteredCommand(program, 'piles')
    .description('group untagged photos by subject, and suggest a name for each pile')
    .action(
      answer(async (engine, options) => {
        const found = await engine.call('piles.find', { filter: await toFilter(engine, options) });
        const names = await engine.call('piles.names', { piles: found.piles });
        const paths = await pathsOf(
          engine,
          found.piles.flatMap(({ ids }) => ids),
        );
        const piles = found.piles.map(({ ids }, index) => ({
          name: names[index]?.name ?? null,
          paths: ids.flatMap((id) => paths.get(id) ?? []),
        }));
        const byLook = found.features === 'classic' && piles.length + found.rest.length > 0;
        return {
          json: { piles, features: found.features },
          lines: () => [
            ...piles.flatMap(({ name, paths }) => [
              `${name ?? 'Unnamed'} (${counted(paths.length, 'photo')})`,
              ...paths.map((path) => `  ${path}`),
            ]),
            `${counted(piles.length, 'pile')}, and ${counted(found.rest.length, 'untagged photo')} in none`,
            ...(byLook
              ? ['These go by look. After "tessera model install" and "tessera index", they go by subject.']
              : []),
          ],
        };
      }),
    );
}
