// Names a pile by the word of the vocabulary that its photos fit best.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { decodeVector, dot, PHRASE_SCALE, toUnitLength } from '../../compute/embedding/vector.ts';
import { meanOf } from '../../compute/groups.ts';
import { replaceFile } from '../../disk/replaceFile.ts';
import { getPicture } from '../../library/listing.ts';
import { installedFolder, isInstalled } from '../../models/catalogue.ts';
import type { EngineContext } from '../context.ts';
import { VOCABULARY } from './algorithm/vocabulary.ts';

const PHRASES = VOCABULARY.map((word) => `a photo of ${word.toLowerCase()}`);
/** The mean cosine between a word and a pile's photos. Below it, the best word is usually a near miss. */
const MIN_FIT = 0.05;

/** Embedding takes some seconds, so the vectors are kept with the model, and go when it is removed. */
async function embedVocabulary({ libraryPaths, workers }: EngineContext): Promise<Float32Array[]> {
  const modelsFolder = libraryPaths.models;
  const version = createHash('sha256').update(PHRASES.join()).digest('hex').slice(0, 10);
  const path = join(installedFolder(modelsFolder, 'words'), `vocabulary-${version}.json`);
  const vectors: number[][] = existsSync(path) ? JSON.parse(await readFile(path, 'utf8')) : [];
  if (vectors.length === 0) {
    for (const phrase of PHRASES) vectors.push(await workers.run('embedPhrase', { modelsFolder, phrase }));
    if (!libraryPaths.readOnly) replaceFile(path, JSON.stringify(vectors));
  }
  return vectors.map((vector) => toUnitLength(new Float32Array(vector)));
}

function vocabularyOf(context: EngineContext): () => Promise<Float32Array[]> {
  let vectors: Promise<Float32Array[]> | undefined;
  return () => {
    vectors ??= embedVocabulary(context).catch((error) => {
      vectors = undefined;
      throw error;
    });
    return vectors;
  };
}

export async function wordFor(context: EngineContext, ids: number[]): Promise<string | undefined> {
  if (!isInstalled(context.libraryPaths.models, 'words')) return undefined;
  const vectors = ids.flatMap((id) => {
    const picture = getPicture(context.db, id);
    const bytes = picture && context.descriptors.stored(picture, 'words');
    return bytes ? [decodeVector(bytes, PHRASE_SCALE)] : [];
  });
  if (vectors.length === 0) return undefined;
  const mean = meanOf(vectors);
  const fits = (await context.shared(vocabularyOf)()).map((word) => dot(word, mean));
  const best = Math.max(...fits);
  return best >= MIN_FIT ? VOCABULARY[fits.indexOf(best)] : undefined;
}
