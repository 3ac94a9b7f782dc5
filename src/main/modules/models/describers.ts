import { encodeSegments } from '../../compute/embedding/segments.ts';
import { encodeVector, PHRASE_SCALE, SUBJECT_LENGTH } from '../../compute/embedding/vector.ts';
import type { Describer } from '../../indexing/describer.ts';
import { embedPicture } from '../../models/runtime.ts';

const subjectDescriber: Describer = {
  name: 'subject',
  label: 'Learning subjects',
  version: 1,
  kinds: ['subject', 'regions'],
  when: 'subject',
  async describe(pixels, { modelsFolder }) {
    const tokens = await embedPicture(modelsFolder, 'subject', pixels);
    return {
      subject: encodeVector(tokens.subarray(0, SUBJECT_LENGTH)),
      regions: encodeSegments(tokens.subarray(SUBJECT_LENGTH)),
    };
  },
};

const wordsDescriber: Describer = {
  name: 'words',
  label: 'Learning to find by words',
  version: 1,
  kinds: ['words'],
  when: 'words',
  async describe(pixels, { modelsFolder }) {
    return { words: encodeVector(await embedPicture(modelsFolder, 'words', pixels), PHRASE_SCALE) };
  },
};

export const learnedDescribers: Describer[] = [subjectDescriber, wordsDescriber];
