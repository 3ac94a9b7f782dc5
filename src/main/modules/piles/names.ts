import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Pile, PileName } from '../../../shared/contract/piles.ts';
import { sampleOfPile } from '../../../shared/pileSample.ts';
import type { EngineContext } from '../context.ts';
import { wordFor } from './wordNames.ts';

const PAGE_NAMES = { screenshots: 'Screenshots', documents: 'Documents' };

async function nameOf(context: EngineContext, { ids, kind }: Pile): Promise<PileName | null> {
  if (kind) return { name: PAGE_NAMES[kind], from: 'kind' };
  const word = await wordFor(context, sampleOfPile(ids));
  return word ? { name: word, from: 'words' } : null;
}

export async function namesOf(context: EngineContext, piles: Pile[]): Promise<(PileName | null)[]> {
  const names: (PileName | null)[] = [];
  for (const pile of piles) {
    names.push(await nameOf(context, pile));
    await nextTurn();
  }
  return names;
}
