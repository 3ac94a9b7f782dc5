import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { encodeVector, PHRASE_SCALE } from '../../../src/main/compute/embedding/vector.ts';
import { DescriptorTable } from '../../../src/main/library/descriptors.ts';
import { libraryPathsIn } from '../../../src/main/library/libraryPaths.ts';
import { openDatabase } from '../../../src/main/library/open.ts';
import { TOKENIZER } from '../../../src/main/models/catalogue.ts';
import { embedPhrase } from '../../../src/main/models/phrases.ts';
import { prepare } from '../../../src/main/models/prepare.ts';
import { VOCABULARY } from '../../../src/main/modules/piles/algorithm/vocabulary.ts';
import { publishTinySiglip } from '../../models/tinySiglip.ts';
import { temporaryLibrary } from '../../support/library.ts';
import { hasModel } from '../../support/model.ts';

// The subject model is not used here, but having it shows that the runtime loads.
test.skipIf(!hasModel)('the words model names a pile by the word that fits it, if any does', async () => {
  const library = temporaryLibrary();
  const paths = libraryPathsIn(library.libraryFolder);
  publishTinySiglip(join(library.base, 'published'));
  // Its tokenizer learns two words: one of every phrase, and the one that the pile should get.
  const file = join(library.base, 'published', TOKENIZER);
  const tokenizer = JSON.parse(readFileSync(file, 'utf8'));
  tokenizer.model.vocab.splice(-2, 2, ['▁photo', -1], [`▁${VOCABULARY[0].toLowerCase()}`, -1]);
  writeFileSync(file, JSON.stringify(tokenizer));
  prepare({ model: 'words', from: join(library.base, 'published'), to: join(paths.models, 'words') });
  for (const seed of [1, 2]) await library.write(`${seed}.jpg`, { seed });
  await library.write('twin.jpg', { seed: 1, camera: 'Another' });
  await library.index();

  // Random weights see nothing in a picture, so one photo is given a word's own vector, and the other a blank.
  const { '1.jpg': fitting, '2.jpg': blank } = await library.list();
  const vector = await embedPhrase(paths.models, `a photo of ${VOCABULARY[0].toLowerCase()}`);
  const db = openDatabase(paths);
  const table = new DescriptorTable(db, 'words', 1);
  table.put(fitting.pictureKey, encodeVector(vector, PHRASE_SCALE));
  table.put(blank.pictureKey, encodeVector(new Float32Array(vector.length), PHRASE_SCALE));
  db.connection.close();

  const names = () => library.call('piles.names', { piles: [{ ids: [fitting.id] }, { ids: [blank.id] }] });
  expect(await names()).toEqual([{ name: VOCABULARY[0], from: 'words' }, null]);
  expect(readdirSync(join(paths.models, 'words')).join()).toContain('vocabulary');
  await library.reopen();
  expect(await names()).toEqual([{ name: VOCABULARY[0], from: 'words' }, null]);

  // A look-alike's tag comes first, unless it is a word that fits worse.
  const ids = [await library.id('twin.jpg')];
  await library.call('tags.add', { ids, tag: 'Animals/elephants' });
  expect((await names())[0]).toEqual({ name: VOCABULARY[0], from: 'words' });
  await library.call('tags.add', { ids, tag: 'Safari' });
  expect((await names())[0]).toEqual({ name: 'Safari', from: 'tag' });
});
