import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Pile, PileName } from '../../../shared/contract/piles.ts';
import type { LikelyTag } from '../../../shared/contract/suggestions.ts';
import { sampleOfPile } from '../../../shared/pileSample.ts';
import { foldCase } from '../../../shared/tagPaths.ts';
import { lastNameOf } from '../../library/subpaths.ts';
import type { EngineContext } from '../context.ts';
import { loadLikelyTags } from '../suggestions/index.ts';
import { VOCABULARY } from './algorithm/vocabulary.ts';
import { wordFor } from './wordNames.ts';

const PAGE_NAMES = { screenshots: 'Screenshots', documents: 'Documents' };
const MIN_LIKELIHOOD = 0.5;

/** Portraits are alike whoever is in them, so a pile is never named after a person. */
const namesPile = ({ path, likelihood }: LikelyTag) => likelihood > MIN_LIKELIHOOD && !/^people\//i.test(path);

const WORDS = new Set(VOCABULARY.map(foldCase));

/** Rhinos look like the photos tagged Elephants, but the words model knows both words and chose the other. */
function isOtherWord({ path }: LikelyTag, word: string | undefined): boolean {
  const name = foldCase(lastNameOf(path));
  return word !== undefined && WORDS.has(name) && name !== foldCase(word);
}

async function nameOf(context: EngineContext, { ids, kind }: Pile, tags: LikelyTag[]): Promise<PileName | null> {
  const word = kind ? undefined : await wordFor(context, sampleOfPile(ids));
  const tag = tags.find((likely) => namesPile(likely) && !isOtherWord(likely, word));
  if (tag) return { name: tag.path, from: 'tag' };
  if (kind) return { name: PAGE_NAMES[kind], from: 'kind' };
  return word ? { name: word, from: 'words' } : null;
}

/** The user's own tags come before Tessera's words. */
export async function namesOf(context: EngineContext, piles: Pile[]): Promise<(PileName | null)[]> {
  const samples = piles.map(({ ids }) => sampleOfPile(ids));
  const tags = await (await loadLikelyTags())(context, samples);
  const names: (PileName | null)[] = [];
  for (const [index, pile] of piles.entries()) {
    names.push(await nameOf(context, pile, tags[index]));
    await nextTurn();
  }
  return names;
}
